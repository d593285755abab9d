// Part of the model format: a model that was trained on these spellings cannot read others.
const NAMES: Readonly<Record<string, string>> = {
  '&': 'amp',
  '<': 'lt',
  '≤': 'le',
  '≥': 'ge',
  '±': 'pm',
  '×': 'times',
  '~': 'sim',
  '≈': 'approx',
  '^': 'hat',
  '·': 'dot',
  '−': 'minus',
  '‐': 'dash',
  µ: 'micro',
  μ: 'mu',
  α: 'alpha',
  β: 'beta',
  γ: 'gamma',
  δ: 'delta',
  κ: 'kappa',
};
const SYMBOLS = new Map(Object.entries(NAMES).map(([symbol, name]) => [name, symbol]));
const ESCAPE = /&([a-z]+|\d{1,7});/g;

/**
 * Spells each character that a vocabulary would lose or change in the manner of HTML: `<` as `&lt;`, and one with no
 * name here by its code point, `&8313;`. A pretrained model can copy these, and learn what they mean.
 */
export function escapeSymbols(text: string, survives: (character: string) => boolean): string {
  return text.replace(/&(?=(?:[a-z]+|\d{1,7});)|[^\sa-zA-Z\d&]/gu, (character) =>
    character !== '&' && survives(character) ? character : `&${NAMES[character] ?? character.codePointAt(0)};`,
  );
}

/** Undoes {@link escapeSymbols}. */
export function unescapeSymbols(text: string): string {
  return text.replace(
    ESCAPE,
    (whole, name: string) => SYMBOLS.get(name) ?? (Number(name) <= 0x10ffff ? String.fromCodePoint(+name) : whole),
  );
}
