/** Code, tags, addresses, link targets and identifiers, which a change would break. */
export const VERBATIM: RegExp =
  /`[^`\n]+`|<\/?[a-z][^<>\n]{0,200}>|\]\([^()\s]*\)|\]\[[^\]\n]*\]|\b(?:https?:\/\/|www\.)[^\s)>]+|(?<![\w.+-])[\w.+-]+@\w[\w.-]*|(?<![\w./\\-])[\w./\\-]+\.(?:com|org|gov|net|edu|pdf|html?|txt|md|docx?|png|jpe?g|csv)\b|(?<!\w)[a-z\d]+_\w*[a-z\d]|\{\{[^{}\n]*\}\}/gi;

/** A block of the same length, with a sign that is in no term over whatever must stay as it is. */
export function hideVerbatim(block: string): string {
  return /[`<\]@_{]|\w\.\w|:\//.test(block) ? block.replace(VERBATIM, (found) => '\uFFFC'.repeat(found.length)) : block;
}
