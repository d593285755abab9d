import { CorpusError } from './errors.js';

/** The most characters in a line, or in a quoted cell of several lines. A JSON document may be one longer line. */
export const MAX_LINE_LENGTH: number = 1_000_000;
/** The most arrays and objects within each other in JSON. */
const MAX_NESTING: number = 64;

/** Refuses a line of this length if it is too long. */
export function checkLineLength(length: number, at: { file: string; line: number }): void {
  if (length <= MAX_LINE_LENGTH) return;
  throw new CorpusError(
    at,
    'the line is over 1,000,000 characters long. Put each sentence or paragraph on its own line.',
  );
}

/** Refuses JSON that is nested too deeply, before it is parsed. It starts on `line`. */
export function checkNesting(json: string, { file, line }: { file: string; line: number }): void {
  let [depth, breaks, isInString] = [0, 0, false];
  for (let i = 0; i < json.length; i++) {
    const character = json[i];
    if (character === '"') isInString = !isInString;
    else if (isInString) i += Number(character === '\\');
    else if (character === '\n') breaks++;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MAX_NESTING)
      throw new CorpusError({ file, line: line + breaks }, `the JSON is nested over ${MAX_NESTING} deep. Flatten it.`);
  }
}
