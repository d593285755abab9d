// Runs in the raters' page, where it is inlined as it is compiled. So it may import only types.
import type { Piece, Study } from './study.js';

type Side = 'source' | 'output';

/** What a rater has done with one item. */
interface Work extends Record<Side, number> {
  answers: Record<string, number>;
}

const QUESTIONS = ['content', 'understanding', 'grammar'];
/** A definition that shows for less than this was only passed over, by the pointer or by Tab. */
const GLANCE_MS = 300;

const element = <Type extends HTMLElement>(selector: string): Type => document.querySelector(selector) as Type;
const study: Study = JSON.parse(element('#study').textContent ?? '');
const [rater, tooltip, main] = [element<HTMLInputElement>('#rater'), element('#definition'), element('main')];
const storageKey = `kba-rating-1-${study.id}`;

function restore(): { at: number; rater: string; work: Work[] } {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey) ?? '');
    if (stored.work.length === study.items.length) return stored;
  } catch {
    // Nothing is stored yet, or the browser forbids it, which `save` reports.
  }
  return { at: 0, rater: '', work: study.items.map(() => ({ answers: {}, source: 0, output: 0 })) };
}

const state = restore();
const unanswered = ({ answers }: Work): string | undefined => QUESTIONS.find((question) => !answers[question]);

function say(message: string): void {
  element('#status').textContent = message;
}

function save(): void {
  const done = state.work.filter((work) => !unanswered(work)).length;
  Object.assign(element('progress'), { max: state.work.length, value: done });
  element('#place').textContent = `Item ${state.at + 1} of ${state.work.length}, ${done} rated`;
  say(done === state.work.length ? 'All are rated. Download the ratings, and send the file back.' : '');
  try {
    localStorage.setItem(storageKey, JSON.stringify(state));
  } catch {
    say('This browser cannot keep your answers. Download them before you close the page.');
  }
}

let shown: { term: HTMLElement; timer: number } | undefined;

function hideDefinition(): void {
  clearTimeout(shown?.timer);
  shown?.term.removeAttribute('aria-describedby');
  [shown, tooltip.hidden] = [undefined, true];
}

function showDefinition(term: HTMLElement, definition: string, side: Side): void {
  if (shown?.term === term) return;
  hideDefinition();
  const count = (): void => {
    state.work[state.at][side]++;
    save();
  };
  shown = { term, timer: window.setTimeout(count, GLANCE_MS) };
  Object.assign(tooltip, { textContent: definition, hidden: false });
  term.setAttribute('aria-describedby', tooltip.id);
  const { left, bottom } = term.getBoundingClientRect();
  tooltip.style.left = '0';
  tooltip.style.left = `${scrollX + Math.max(0, Math.min(left, document.documentElement.clientWidth - tooltip.offsetWidth - 8))}px`;
  tooltip.style.top = `${scrollY + bottom + 4}px`;
}

function nodeOf({ text, definition }: Piece, side: Side): Node {
  if (!definition) return document.createTextNode(text);
  const term = Object.assign(document.createElement('span'), { className: 'term', textContent: text, tabIndex: 0 });
  for (const name of ['mouseenter', 'focus']) term.addEventListener(name, () => showDefinition(term, definition, side));
  for (const name of ['mouseleave', 'blur'])
    term.addEventListener(name, () => shown?.term === term && hideDefinition());
  return term;
}

const radio = (question: string, value: number): HTMLInputElement => element(`[name=${question}][value="${value}"]`);

function go(at: number): void {
  hideDefinition();
  state.at = at;
  for (const side of ['source', 'output'] as const)
    element(`#${side}`).replaceChildren(...study.items[at][side].map((piece) => nodeOf(piece, side)));
  for (const input of main.querySelectorAll('input'))
    input.checked = state.work[at].answers[input.name] === Number(input.value);
  element<HTMLButtonElement>('#back').disabled = at === 0;
  main.focus();
  save();
}

function answer(input: HTMLInputElement): void {
  input.checked = true;
  state.work[state.at].answers[input.name] = Number(input.value);
  save();
}

function next(): void {
  const missing = unanswered(state.work[state.at]);
  if (missing) {
    radio(missing, 1).focus();
    say('Answer all three questions first.');
  } else if (state.at + 1 < state.work.length) go(state.at + 1);
  else element('#download').focus();
}

/** Text stays text: a spreadsheet would run a cell that starts as a formula does. */
const csvCell = (value: string | number): string =>
  typeof value === 'number' ? String(value) : `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;

function download(): void {
  const name = state.rater.trim();
  if (!name) {
    rater.focus();
    say('Give your name or code first.');
    return;
  }
  const header = ['study', 'item', 'rater', ...QUESTIONS, 'source_lookups', 'output_lookups', 'source', 'output'];
  const rows = state.work.flatMap((work, i) => {
    const texts = [study.items[i].source, study.items[i].output].map((pieces) =>
      pieces.map(({ text }) => text).join(''),
    );
    // The prefix keeps a spreadsheet from reading the id as a number.
    const row = [
      `s-${study.id}`,
      i + 1,
      name,
      ...QUESTIONS.map((question) => work.answers[question]),
      work.source,
      work.output,
      ...texts,
    ];
    return unanswered(work) ? [] : row.map(csvCell).join(',');
  });
  const href = URL.createObjectURL(
    new Blob([`\uFEFF${[header.join(','), ...rows].join('\r\n')}\r\n`], { type: 'text/csv' }),
  );
  Object.assign(document.createElement('a'), {
    href,
    download: `ratings-${study.id}-${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.csv`,
  }).click();
  say(`Downloaded ${rows.length} of ${state.work.length} items.`);
}

document.addEventListener('keydown', (event) => {
  const target = event.target as HTMLInputElement;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === 'Escape') hideDefinition();
  else if (event.key === 'Enter' && target.tagName !== 'BUTTON') {
    event.preventDefault();
    if (target === rater) main.focus();
    else next();
  } else if (/^[1-5]$/.test(event.key) && target !== rater) {
    const question = target.type === 'radio' ? target.name : (unanswered(state.work[state.at]) ?? QUESTIONS[0]);
    answer(radio(question, Number(event.key)));
    const following = QUESTIONS[QUESTIONS.indexOf(question) + 1];
    (following ? radio(following, state.work[state.at].answers[following] ?? 1) : element('#next')).focus();
  }
});
main.addEventListener('change', ({ target }) => answer(target as HTMLInputElement));
rater.addEventListener('input', () => {
  state.rater = rater.value;
  save();
});
element('#back').addEventListener('click', () => go(state.at - 1));
element('#next').addEventListener('click', next);
element('#download').addEventListener('click', download);
rater.value = state.rater;
go(state.at);
if (!state.rater) rater.focus();
