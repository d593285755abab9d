import { fleschKincaid } from '@kba/style-metrics';
import { applyReplacements } from '@kba/umls-graph';
import {
  createGlossaryEditor,
  createKeptFinder,
  entriesOf,
  type GlossaryOptions,
} from '../src/editor/glossary-editor.js';
import { versionOf } from '../src/glossary/version.js';
import type { Changes, Edit } from '../src/rewrite.js';
import { editItem, sideBySide, warningItem } from './view.js';

const EXAMPLE = `This fictional 68-year-old woman has hypertension and atrial fibrillation. She reports 3 days of dyspnea on exertion and a non-productive cough. She denies syncope. Her MS is stable.

Plan:
- Amoxicillin 500 mg p.o. t.i.d. for 5 days
- Chest radiograph prior to the next visit`;

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const [form, input] = [byId<HTMLFormElement>('form'), byId<HTMLTextAreaElement>('text')];

const options: GlossaryOptions = JSON.parse(byId('options').textContent ?? '{}');
const entries = entriesOf(options);
const findChanges = createGlossaryEditor(entries, createKeptFinder(options));

let [text, changes]: [string, Changes] = ['', { edits: [], warnings: [] }];
/** A name for each edit that survives typing elsewhere in the text, so that a rejection does too. */
let names: string[] = [];
const rejected = new Set<string>();

const output = (): string =>
  applyReplacements(
    text,
    changes.edits.filter((_, i) => !rejected.has(names[i])),
  );
const gradeOf = (words: string): string => Math.max(0, fleschKincaid([words]).score).toFixed(1);
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function nameEdits(edits: readonly Edit[]): string[] {
  const seen = new Map<string, number>();
  return edits.map(({ original }) => {
    seen.set(original, (seen.get(original) ?? 0) + 1);
    return `${seen.get(original)} ${original}`;
  });
}

function fill(id: string, children: readonly HTMLElement[]): void {
  byId(id).replaceChildren();
  for (const child of children) byId(id).append(child);
}

/** Shows which edits are accepted. The elements stay, so that the keyboard's focus does. */
function showChoices(): void {
  for (const mark of document.querySelectorAll<HTMLElement>('mark.edit')) {
    const index = Number(mark.dataset.edit);
    const [isRejected, { original, replacement }] = [rejected.has(names[index]), changes.edits[index]];
    mark.classList.toggle('rejected', isRejected);
    if (mark.closest('.rewritten')) mark.textContent = isRejected ? original : replacement;
  }
  for (const box of byId('edits').querySelectorAll('input')) {
    box.checked = !rejected.has(names[Number(box.value)]);
    box.closest('li')?.classList.toggle('rejected', !box.checked);
  }
  const accepted = names.filter((name) => !rejected.has(name)).length;
  byId('edits-title').textContent =
    names.length > 0 ? `${accepted} of ${counted(names.length, 'change')} accepted` : 'No changes';
  byId('grade').textContent = `Reading grade ${gradeOf(text)} → ${gradeOf(output())}`;
  byId('status').textContent = '';
}

function rewrite(): void {
  const chosen = new FormData(form);
  const to = chosen.get('to') === 'expert' ? 'expert' : 'lay';
  byId<HTMLFieldSetElement>('terms').disabled = to === 'expert';
  const terms = form.querySelector<HTMLInputElement>('[name=terms]:checked')?.value as 'auto' | 'replace' | 'explain';
  text = input.value;
  if (!text.trim()) rejected.clear();
  changes = findChanges(text, { to, terms });
  names = nameEdits(changes.edits);
  byId('result').hidden = !text.trim();
  byId('warnings-card').hidden = changes.warnings.length === 0;
  byId('warnings-title').textContent = `${counted(changes.warnings.length, 'term')} to check yourself`;
  fill('rows', sideBySide(text, changes));
  fill(
    'warnings',
    changes.warnings.map((warning) => warningItem(text, warning)),
  );
  fill(
    'edits',
    changes.edits.map((edit, index) => editItem(text, edit, index)),
  );
  showChoices();
}

function choose(indexes: readonly number[], accept: boolean): void {
  for (const index of indexes) {
    if (accept) rejected.delete(names[index]);
    else rejected.add(names[index]);
  }
  showChoices();
}

/** Some browsers give a page that was opened from a file no clipboard, but still copy a selection. */
function copySelection(words: string): boolean {
  const holder = Object.assign(document.createElement('textarea'), { value: words });
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand('copy');
  holder.remove();
  byId('copy').focus();
  return copied;
}

async function copy(): Promise<void> {
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(output()))
    .then(
      () => true,
      () => copySelection(output()),
    );
  byId('status').textContent = copied ? 'Copied.' : 'This browser does not allow copying. Select the text instead.';
}

byId('version').textContent = versionOf(entries);
form.addEventListener('input', rewrite);
byId('example').addEventListener('click', () => {
  // As if typed, so that Undo brings back what the box held.
  input.select();
  if (!document.execCommand('insertText', false, EXAMPLE)) input.value = EXAMPLE;
  rewrite();
});
byId('copy').addEventListener('click', copy);
byId('accept-all').addEventListener('click', () => choose([...names.keys()], true));
byId('reject-all').addEventListener('click', () => choose([...names.keys()], false));
byId('edits').addEventListener('change', ({ target }) => {
  const { value, checked } = target as HTMLInputElement;
  choose([Number(value)], checked);
});
byId('rows').addEventListener('click', ({ target }) => {
  const { edit } = (target as HTMLElement).dataset;
  if (edit) choose([Number(edit)], rejected.has(names[Number(edit)]));
});
rewrite();
