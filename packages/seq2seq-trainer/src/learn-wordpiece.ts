import {
  createWordPiece,
  createWordSplitter,
  SPECIAL_TOKENS,
  type Tokenizer,
  type WordPieceOptions,
} from '@kba/seq2seq-runtime';

/** Options of {@link learnWordPiece}. */
export interface LearnWordPieceOptions extends WordPieceOptions {
  /** The size to grow to. The alphabet is always whole, and a small corpus may stop short. Default 8,000. */
  readonly size?: number;
}

interface Spelling {
  pieces: string[];
  readonly count: number;
}

interface Pair {
  readonly left: string;
  readonly right: string;
  count: number;
  readonly words: Set<Spelling>;
}

const PRINTABLE_ASCII = Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i));

function merge(pieces: readonly string[], { left, right }: Pair): string[] {
  const merged: string[] = [];
  for (let i = 0; i < pieces.length; i++) {
    merged.push(pieces[i] === left && pieces[i + 1] === right ? left + pieces[++i].slice(2) : pieces[i]);
  }
  return merged;
}

/** Gives new pieces one by one, each the merge of the commonest neighbouring pair (Sennrich et al. 2016). */
function* merges(words: readonly Spelling[]): Generator<string> {
  const pairs = new Map<string, Pair>();
  // Only pairs that reach `floor` are searched for the commonest. It halves when none is left.
  const contenders = new Set<Pair>();
  let floor = 2 ** 30;

  function tally(word: Spelling, sign: 1 | -1): void {
    for (let i = 1; i < word.pieces.length; i++) {
      const [left, right] = [word.pieces[i - 1], word.pieces[i]];
      const pair = pairs.get(`${left} ${right}`) ?? { left, right, count: 0, words: new Set() };
      pairs.set(`${left} ${right}`, pair);
      pair.count += sign * word.count;
      pair.words[sign > 0 ? 'add' : 'delete'](word);
      contenders[pair.count >= floor ? 'add' : 'delete'](pair);
    }
  }

  for (const word of words) tally(word, 1);
  for (; floor >= 2; floor /= 2) {
    for (const pair of pairs.values()) if (pair.count >= floor) contenders.add(pair);
    while (contenders.size > 0) {
      const best = [...contenders].reduce((a, b) => (b.count > a.count ? b : a));
      for (const word of [...best.words]) {
        tally(word, -1);
        word.pieces = merge(word.pieces, best);
        tally(word, 1);
      }
      yield best.left + best.right.slice(2);
    }
  }
}

/** Learns a WordPiece vocabulary from texts. All of printable ASCII is in it, whether the texts have it or not. */
export function learnWordPiece(texts: Iterable<string>, options: LearnWordPieceOptions = {}): Tokenizer {
  const { size = 8000 } = options;
  const split = createWordSplitter(options);
  const counts = new Map<string, number>();
  for (const text of texts) for (const word of split(text)) counts.set(word, (counts.get(word) ?? 0) + 1);

  const alphabet = new Set([...PRINTABLE_ASCII.flatMap(split), ...[...counts.keys()].flatMap((word) => [...word])]);
  const vocabulary = new Set<string>(Object.values(SPECIAL_TOKENS));
  for (const character of alphabet) {
    vocabulary.add(character);
    if (split(`a${character}`).length === 1) vocabulary.add(`##${character}`);
  }
  const words = [...counts].map(([word, count]) => ({
    pieces: [...word].map((c, i) => (i > 0 ? `##${c}` : c)),
    count,
  }));
  for (const piece of merges(words)) {
    if (vocabulary.size >= size) break;
    vocabulary.add(piece);
  }
  return createWordPiece([...vocabulary], options);
}
