import { ModelFileError } from './errors.js';
import { type BackoffModel, backoffModel, MARKERS, startVocabulary, UNKNOWN } from './language-model.js';
import { NgramTable } from './ngram-table.js';

/** How ARPA files write the logarithm of zero. */
const NEVER = -99;

const logarithm = (value: number): number => (value > 0 ? Number(Math.log10(value).toPrecision(8)) : NEVER);

/** The lines of a model's ARPA file, each with its line ending. */
export function* formatArpa({ words, levels }: BackoffModel): Generator<string> {
  const names = [...words.keys()];
  const textOf = (n: number, id: number): string =>
    (n > 0 ? `${textOf(n - 1, levels[n].table.contexts[id])} ` : '') + names[levels[n].table.words[id]];
  const listed = levels.map(({ table, probabilities }) =>
    [...table.words.keys()].filter((id) => !Number.isNaN(probabilities[id])),
  );
  yield '\\data\\\n';
  for (const [n, { length }] of listed.entries()) yield `ngram ${n + 1}=${length}\n`;
  for (const [n, { probabilities, backoffs }] of levels.entries()) {
    yield `\n\\${n + 1}-grams:\n`;
    for (const id of listed[n]) {
      yield `${logarithm(probabilities[id])}\t${textOf(n, id)}${n + 1 < levels.length ? `\t${logarithm(backoffs[id])}` : ''}\n`;
    }
  }
  yield '\n\\end\\\n';
}

function* linesOf(text: string): Generator<string> {
  for (const [line] of text.matchAll(/[^\n]*\n?/g)) yield line;
}

/** Reads an ARPA file, such as KenLM or SRILM writes, from its text or its lines. `file` is its name in errors. */
export function parseArpa(
  source: string | Iterable<string>,
  { file = 'The ARPA file' }: { file?: string } = {},
): BackoffModel {
  const words = startVocabulary();
  const levels: { table: NgramTable; probabilities: number[]; backoffs: number[]; stated: number; found: number }[] =
    [];
  let [number, order, state] = [0, 0, 'before'];
  const fail = (problem: string): never => {
    throw new ModelFileError(`${file}, line ${number}: ${problem}. Write the model again.`);
  };

  function add(n: number, context: number, word: number): number {
    const { table, probabilities, backoffs } = levels[n];
    const id = table.add(context, word);
    if (id === probabilities.length) [probabilities[id], backoffs[id]] = [Number.NaN, 1];
    return id;
  }

  function readEntry(line: string): void {
    const [weight, ...rest] = line.split(/[ \t]+/);
    const [probability, backoff] = [weight, rest[order] ?? '0'].map((value) =>
      /^-inf/i.test(value) ? 0 : 10 ** Number(value),
    );
    if (rest.length < order || rest.length > order + 1 || Number.isNaN(probability + backoff)) {
      fail(`expected a log probability, ${order} word${order > 1 ? 's' : ''}, and perhaps a back-off weight`);
    }
    if (order === 1 && !words.has(rest[0])) words.set(rest[0], words.size);
    const id = rest
      .slice(0, order)
      .reduce((context, word, n) => add(n, context, words.get(word) ?? fail('a word is not among the 1-grams')), 0);
    const level = levels[order - 1];
    [level.probabilities[id], level.backoffs[id]] = [probability, backoff];
    level.found++;
  }

  for (const whole of typeof source === 'string' ? linesOf(source) : source) {
    const line = whole.replace(/^[\s\uFEFF]+|[ \t\r\n]+$/g, '');
    number++;
    if (state === 'before') state = line === '\\data\\' ? 'inside' : state;
    else if (line === '\\end\\') {
      state = 'after';
      break;
    } else if (line.startsWith('\\')) {
      if (line !== `\\${++order}-grams:` || order > levels.length)
        fail(`expected ${order > levels.length ? '\\end\\' : `\\${order}-grams:`}`);
      if (order === 1) for (const id of MARKERS.keys()) add(0, 0, id);
    } else if (line && order === 0) {
      const stated = /^ngram\s+\d+\s*=\s*(\d+)$/.exec(line)?.[1] ?? fail('expected a count, such as "ngram 1=20"');
      levels.push({ table: new NgramTable(), probabilities: [], backoffs: [], stated: Number(stated), found: 0 });
    } else if (line) readEntry(line);
  }
  if (state === 'before')
    throw new ModelFileError(`${file} has no \\data\\ line. Give a model in ARPA's text format, not a binary one.`);
  if (state !== 'after' || order === 0) fail('the file is cut short');
  for (const [n, { stated, found }] of levels.entries())
    if (stated !== found) fail(`the header has ${stated} ${n + 1}-grams, but the file has ${found}`);
  // A file with no <unk> gives unknown words 10⁻¹⁰⁰, as in KenLM.
  for (const id of MARKERS.keys()) levels[0].probabilities[id] ||= id === UNKNOWN ? 10 ** (NEVER - 1) : 10 ** NEVER;
  return backoffModel(
    words,
    levels,
    levels.map(({ found }) => ({ ngrams: found, discounts: [], fallback: false })),
  );
}
