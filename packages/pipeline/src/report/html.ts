import { diffWordsWithSpace } from 'diff';

/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

/** What a template takes. Text is escaped, lists are joined, and the rest is left out. */
export type Content = Html | string | number | undefined | false | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === undefined || content === false
    ? ''
    : String(content).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

/** A template in which every value is text unless it is {@link Html}. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(parts.map((part, i) => part + markupOf(values[i])).join(''));
}

/** A table under a header row. Columns from `firstNumber` on are set flush right. */
export function table([header, ...rows]: readonly (readonly Content[])[], firstNumber = header.length): Html {
  const kind = (column: number): string => (column >= firstNumber ? 'number' : 'text');
  const body = rows.map((row) => html`<tr>${row.map((cell, i) => html`<td class="${kind(i)}">${cell}</td>`)}</tr>\n`);
  const head = header.map((cell, i) => html`<th class="${kind(i)}">${cell}</th>`);
  return html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Two texts, each with the words marked that the other lacks. */
export function compared(before: string, after: string): [Html, Html] {
  const parts = diffWordsWithSpace(before, after);
  return [
    html`${parts.map(({ added, removed, value }) => !added && (removed ? html`<del>${value}</del>` : value))}`,
    html`${parts.map(({ added, removed, value }) => !removed && (added ? html`<ins>${value}</ins>` : value))}`,
  ];
}
