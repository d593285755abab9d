// Builds the page's elements. The user's text only ever becomes text nodes.
import type { Changes, Edit, Warning } from '../src/rewrite.js';

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className });
  for (const child of children) created.append(child);
  return created;
}

const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** A highlight for the edit with this index. `data-edit` ties it to its box in the list. */
function editMark(text: string, { definition = '' }: Edit, index: number): HTMLElement {
  const mark = element('mark', 'edit', text);
  mark.dataset.edit = String(index);
  mark.title = definition;
  return mark;
}

/** Each paragraph beside its rewrite. */
export function sideBySide(text: string, { edits, warnings }: Changes): HTMLElement[] {
  const marks = [...edits.map((edit, index) => ({ ...edit, index })), ...warnings].sort((a, b) => a.start - b.start);
  let next = 0;
  return Array.from(text.matchAll(/[^\n]*\S[^\n]*(?:\n[^\n]*\S[^\n]*)*/g), ({ 0: paragraph, index: start }) => {
    const [original, rewritten] = [element('div', 'original'), element('div', 'rewritten')];
    let at = start;
    for (; marks[next]?.start < start + paragraph.length; next++) {
      const mark = marks[next];
      if (mark.start < at) continue;
      const own = text.slice(mark.start, mark.end);
      for (const side of [original, rewritten]) {
        const shown =
          'index' in mark
            ? editMark(side === original ? own : mark.replacement, mark, mark.index)
            : element('mark', 'warning', own);
        side.append(text.slice(at, mark.start), shown);
      }
      at = mark.end;
    }
    for (const side of [original, rewritten]) side.append(text.slice(at, start + paragraph.length));
    return element('div', 'row', original, rewritten);
  });
}

/** An edit with its definition, and a box that accepts it. */
export function editItem(text: string, edit: Edit, index: number): HTMLElement {
  const [original, replacement] = [flat(edit.original), flat(edit.replacement)];
  const box = Object.assign(document.createElement('input'), { type: 'checkbox', value: String(index) });
  box.setAttribute('aria-label', `Accept the change to ${original}`);
  const change = element('p', '', `${original} → `, element('strong', '', replacement));
  const before = /(?:\S+[^\S\n]+){0,3}$/.exec(text.slice(Math.max(0, edit.start - 60), edit.start));
  const after = /^\S*(?:[^\S\n]+\S+){0,3}/.exec(text.slice(edit.end, edit.end + 60));
  const detail = element('p', 'faint', `Means ${edit.definition} · “${before}${original}${after}”`);
  return element('li', '', element('div', '', change, detail), element('label', '', box, 'Accept'));
}

/** A term that was left alone, and why. */
export function warningItem(text: string, { start, end, message, meanings = [] }: Warning): HTMLElement {
  const term = element('mark', 'warning', flat(text.slice(start, end)));
  const senses = meanings.length > 0 ? ` It can mean: ${meanings.join('; ')}.` : '';
  return element('li', '', element('p', '', term, ` ${message}${senses}`));
}
