/** A token that is sure to be in a text's best output. */
export interface TokenEvent {
  /** The text's place in the call. */
  readonly index: number;
  readonly id: number;
  /** What it adds to the output. That may be nothing, until a later token completes a character. */
  readonly text: string;
}

// The next token may still change these: half a character or escape, or a space that is cleaned up.
const UNSETTLED = /(?:\s+(?:n'?|'\w?\s*)?|&\w*|\uFFFD+)$/;

/**
 * Turns ever longer starts of one output into events, whose texts join up to the whole. `decode` gives the text of
 * some tokens, if that can be known yet.
 */
export function tokenReporter(
  index: number,
  decode: (ids: readonly number[], isLast: boolean) => string,
  onToken: (event: TokenEvent) => void,
): (ids: readonly number[], isWhole: boolean) => void {
  let [reported, written] = [0, 0];
  return (ids, isWhole) => {
    while (reported < ids.length) {
      const isLast = isWhole && reported + 1 === ids.length;
      const text = decode(ids.slice(0, ++reported), isLast);
      const added = (isLast ? text : text.replace(UNSETTLED, '')).slice(written);
      written += added.length;
      onToken({ index, id: ids[reported - 1], text: added });
    }
  };
}

/** The texts that `produce` reports, as they come. A reader that leaves early aborts it. */
export async function* streamOf(
  produce: (emit: (text: string) => void, signal: AbortSignal) => Promise<unknown>,
  signal: AbortSignal | undefined,
): AsyncGenerator<string> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const forward = (): void => controller.abort(signal?.reason);
  signal?.addEventListener('abort', forward);
  const queue: string[] = [];
  let [wake, isOver] = [(): void => {}, false];
  const emit = (text: string): void => {
    if (text) queue.push(text);
    wake();
  };
  const produced = produce(emit, controller.signal);
  const over = Promise.allSettled([produced]).then(() => {
    isOver = true;
    wake();
  });
  try {
    while (queue.length > 0 || !isOver) {
      if (queue.length > 0) yield queue.shift() as string;
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
    await produced;
  } finally {
    signal?.removeEventListener('abort', forward);
    controller.abort();
    await over;
  }
}
