/** A possible next token. */
export interface Candidate {
  readonly id: number;
  readonly logProbability: number;
}

/** A decoder part-way through a batch. It keeps its own cache. */
export interface DecoderState {
  /** Feeds one token to each row, and gives each row's `count` likeliest next tokens, best first. */
  step(tokens: readonly number[], count: number): Promise<Candidate[][]>;
  /** Continues with only these rows, in this order. */
  select(rows: readonly number[]): void;
}

/** The tokens chosen for one input, without the end token. */
export interface Decoded {
  ids: number[];
  score: number;
  finished: boolean;
}

interface GreedyOptions {
  readonly start: number;
  readonly end: number;
  readonly banned: ReadonlySet<number>;
  /** The most tokens for each row. */
  readonly limits: readonly number[];
  readonly signal?: AbortSignal;
}

/** Takes the likeliest token at each step. Rows leave the batch as they finish. */
export async function decodeGreedily(state: DecoderState, options: GreedyOptions): Promise<Decoded[]> {
  const { start, end, banned, limits, signal } = options;
  const results = limits.map((): Decoded => ({ ids: [], score: 0, finished: false }));
  let active = [...results.keys()];
  while (active.length > 0) {
    signal?.throwIfAborted();
    const tokens = active.map((input) => results[input].ids.at(-1) ?? start);
    const candidates = await state.step(tokens, banned.size + 1);
    const rows: number[] = [];
    for (const [row, input] of active.entries()) {
      const result = results[input];
      const best = candidates[row].find(({ id }) => !banned.has(id)) as Candidate;
      result.finished = best.id === end;
      if (!result.finished && result.ids.length === limits[input]) continue;
      result.score += best.logProbability;
      if (result.finished) continue;
      result.ids.push(best.id);
      rows.push(row);
    }
    if (rows.length < active.length) state.select(rows);
    active = rows.map((row) => active[row]);
  }
  return results;
}
