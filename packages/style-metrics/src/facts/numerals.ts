import type { Word } from './words.js';

const counted = (names: string, first: number, step = 1): [string, number][] =>
  names.split(' ').map((name, i) => [name, first + i * step]);

const CARDINALS = new Map([
  ...counted('zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen', 0),
  ...counted('sixteen seventeen eighteen nineteen', 16),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));
const ORDINALS = new Map(counted('first second third fourth fifth sixth seventh eighth ninth tenth', 1));
const PARTS = new Map(
  [...ORDINALS].slice(2).concat([
    ['half', 2],
    ['quarter', 4],
  ]),
);
const ROMAN = new Map(counted('I II III IV V VI VII VIII IX X XI XII', 1));
const REPEATS = new Map(counted('once twice thrice', 1));
const TAKES_ROMAN = /^(?:stages?|types?|grades?|class(?:es)?|phases?|factor|level|nerves?|cn)$/;

/** The value of a token that is written in digits. */
export function numberOf(token: string): number | undefined {
  if (!/^[-−.]{0,2}[\d½¼¾⅓⅔]/.test(token)) return undefined;
  const [, digits, power] = /^(.*?)(?:st|nd|rd|th|\^(.*)|)$/.exec(
    token
      .replace(/[⁻⁰¹²³⁴-⁹]+/, '^$&')
      .normalize('NFKC')
      .replaceAll('−', '-'),
  ) as RegExpExecArray;
  const [top, bottom = 1] = digits
    .replace(/Â?·|(?<=^-?0),/, '.')
    .replace(/[,\s]/g, '')
    .split('⁄')
    .map(Number);
  return (top / bottom) ** Number(power ?? 1);
}

/** Reads the number that starts at a word, such as "one hundred and five", "1.5 million" or "two thirds". */
function numberAt(words: readonly Word[], from: number): { value: number; to: number } | undefined {
  const keyAt = (i: number): string => (i > from && words[i]?.opens ? '' : (words[i]?.key ?? ''));
  const opening = keyAt(from) === 'a' && SCALES.has(keyAt(from + 1)) ? 1 : words[from].value;
  let [total, group, to] = [0, opening ?? CARDINALS.get(keyAt(from)), from + 1];
  if (group === undefined) return undefined;
  // What may still be added: units after "twenty", anything under a hundred after "hundred".
  let room = opening === undefined && group >= 20 ? 10 : 0;
  for (; ; to++) {
    const [scale, cardinal] = [SCALES.get(keyAt(to)), CARDINALS.get(keyAt(to))];
    if (scale && scale > 100) [total, group, room] = [total + group * scale, 0, 100];
    else if (scale) [group, room] = [group * scale, 100];
    else if (cardinal && cardinal < room) [group, room] = [group + cardinal, cardinal >= 20 ? 10 : 0];
    else if (!(room === 100 && keyAt(to) === 'and' && CARDINALS.has(keyAt(to + 1)))) break;
  }
  const value = total + group;
  if (`${keyAt(to)} ${keyAt(to + 1)} ${keyAt(to + 2)}` === 'and a half') return { value: value + 0.5, to: to + 3 };
  if (/^[½¼¾]/.test(words[to]?.text ?? '')) return { value: value + (words[to].value ?? 0), to: to + 1 };
  const part = opening === undefined ? PARTS.get(keyAt(to).replace(/s$/, '')) : undefined;
  return part && value < part ? { value: value / part, to: to + 1 } : { value, to };
}

function loneNumber(word: Word, before: Word | undefined, after: Word | undefined): number | undefined {
  if (word.key === 'half') return /^li[fv]e/.test(after?.key ?? '') ? undefined : 0.5;
  if (word.key === 'quarter') return 0.25;
  if (word.key === 'second' && (before?.value !== undefined || before?.key === 'per')) return undefined;
  return TAKES_ROMAN.test(before?.key ?? '') && ROMAN.has(word.text) ? ROMAN.get(word.text) : ORDINALS.get(word.key);
}

/** Makes one word of each number that is spelled out, and "2 times" of "twice". */
export function joinNumberWords(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  for (let i = 0; i < words.length; ) {
    const word = words[i];
    const repeats = REPEATS.get(word.key);
    const { value, to } = numberAt(words, i) ?? {
      value: repeats ?? loneNumber(word, joined.at(-1), words[i + 1]),
      to: i + 1,
    };
    const key = String(Number(value?.toPrecision(15)));
    joined.push(
      value === undefined ? word : { ...word, key, value: Number(key), stem: undefined, end: words[to - 1].end },
    );
    if (repeats) joined.push({ ...word, key: 'times', stem: undefined, opens: false });
    i = to;
  }
  return joined;
}
