// Porter 1980, with the changes of NLTK's default mode. The `stemmer` package lacks those, and METEOR would differ.

const pairs = (list: string): [string, string][] =>
  list.split(/\s+/).map((pair) => [pair.split('>')[0], pair.split('>')[1] ?? '']);

const IRREGULAR = new Map(
  pairs(`sky>sky skies>sky dying>die lying>lie tying>tie news>news innings>inning inning>inning outings>outing
    outing>outing cannings>canning canning>canning howe>howe proceed>proceed exceed>exceed succeed>succeed`),
);
const STEP_2 = pairs(`ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous
  ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful`);
const STEP_3 = pairs('icate>ic ative alize>al iciti>ic ical>ic ful ness');
const STEP_4 = pairs('al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize');

/** A word as `c` for each consonant and `v` for each vowel. A y after a consonant is a vowel. */
function shapeOf(word: string): string {
  let shape = '';
  for (const letter of word) shape += 'aeiou'.includes(letter) || (letter === 'y' && shape.endsWith('c')) ? 'v' : 'c';
  return shape;
}

const measure = (stem: string): number => shapeOf(stem).split('vc').length - 1;
const endsShort = (stem: string): boolean =>
  shapeOf(stem) === 'vc' || (shapeOf(stem).endsWith('cvc') && !/[wxy]$/.test(stem));

/** Applies the first rule whose ending the word has, if the rest of the word measures over `least`. */
function replaceEnding(word: string, rules: readonly [string, string][], least: number): string {
  const rule = rules.find(([ending]) => word.endsWith(ending));
  const stem = rule && word.slice(0, -rule[0].length);
  return rule && measure(stem as string) > least ? stem + rule[1] : word;
}

function dropInflection(plural: string): string {
  const word = /^.ies$/u.test(plural) ? plural.slice(0, -1) : plural.replace(/(?<=ss|i)es$|(?<!s)s$/, '');
  if (word.endsWith('ied')) return word.slice(0, /^.ied$/u.test(word) ? -1 : -2);
  if (word.endsWith('eed')) return replaceEnding(word, [['eed', 'ee']], 0);
  const stem = word.replace(/(?:ed|ing)$/, '');
  if (stem === word || !shapeOf(stem).includes('v')) return word;
  if (/(?:at|bl|iz)$/.test(stem)) return `${stem}e`;
  if (/(.)\1$/u.test(stem) && shapeOf(stem).endsWith('c')) return stem.replace(/[^lsz]$/u, '');
  return measure(stem) === 1 && endsShort(stem) ? `${stem}e` : stem;
}

/** The stem of an English word in lower case. */
export function porterStem(whole: string): string {
  if (IRREGULAR.has(whole) || whole.length <= 2) return IRREGULAR.get(whole) ?? whole;
  let word = dropInflection(whole);
  if (word.endsWith('y') && /.c$/.test(shapeOf(word.slice(0, -1)))) word = `${word.slice(0, -1)}i`;
  word = replaceEnding(word, [['alli', 'al']], 0);
  word = word.endsWith('logi') ? replaceEnding(word, [['ogi', 'og']], 0) : replaceEnding(word, STEP_2, 0);
  word = replaceEnding(word, STEP_3, 0);
  word = replaceEnding(word, /[st]ion$/.test(word) ? [['ion', '']] : STEP_4, 1);
  if (word.endsWith('e')) word = replaceEnding(word, [['e', '']], endsShort(word.slice(0, -1)) ? 1 : 0);
  return word.endsWith('ll') ? replaceEnding(word, [['l', '']], 1) : word;
}
