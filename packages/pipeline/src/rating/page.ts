import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Question } from '@kba/style-metrics';
import { Html, html } from '../report/html.js';
import type { Study } from './study.js';

/** Each question, and its answers from 1 to 5. They are the same in both directions, so the page does not tell which it is. */
const QUESTIONS: Readonly<Record<Question, readonly string[]>> = {
  content: [
    'The rewrite says the same thing as the original.',
    'Strongly disagree',
    'Disagree',
    'Undecided',
    'Agree',
    'Strongly agree',
  ],
  understanding: [
    'Are the medical words of the rewrite harder or easier to understand than those of the original?',
    ...['Much harder', 'Somewhat harder', 'The same', 'Somewhat easier', 'Much easier'],
  ],
  grammar: ['How good is the grammar of the rewrite?', 'Very poor', 'Poor', 'Fair', 'Good', 'Perfect'],
};

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2430; --faint: #5b6675; --rule: #c9d0d9; --mark: #1f66bd; --tint: #e8f1fc; }
@media (prefers-color-scheme: dark) { :root { --page: #14181e; --ink: #e4e8ee; --faint: #9aa5b4; --rule: #465060; --mark: #7db4f7; --tint: #1d2f47; } }
body { max-width: 50rem; margin: 0 auto; padding: 1rem; font: 16px/1.5 system-ui, sans-serif; background: var(--page); color: var(--ink); }
h1 { margin: 0; font-size: 1.4rem; }
h2 { margin: 1rem 0 0; color: var(--faint); font-size: 0.9rem; }
.faint { color: var(--faint); }
.text { position: relative; min-height: 1.6em; margin: 0; font-size: 1.15rem; overflow-wrap: anywhere; }
.text:empty::before { content: "(nothing)"; color: var(--faint); }
.term { text-decoration: underline dotted var(--mark) 2px; text-underline-offset: 3px; cursor: help; }
[role=tooltip] { position: absolute; z-index: 1; max-width: 18rem; padding: 0.3rem 0.6rem; border-radius: 4px; background: var(--ink); color: var(--page); font-size: 0.95rem; }
main:focus-visible { outline: 0; }
fieldset { margin: 1rem 0; padding: 0; border: 0; }
legend { padding: 0 0 0.3rem; font-weight: 600; }
.answers { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: 0.4rem; }
.answers label { padding: 0.4rem; border: 1px solid var(--rule); border-radius: 4px; font-size: 0.85rem; cursor: pointer; }
.answers label:has(:checked) { border-color: var(--mark); background: var(--tint); }
:focus-visible, .answers label:has(:focus-visible) { outline: 2px solid var(--mark); outline-offset: 2px; }
.row { display: flex; flex-wrap: wrap; gap: 0.6rem; align-items: center; }
progress { flex: 1; }
button, #rater { padding: 0.4rem 0.9rem; font: inherit; }
#download { margin-left: auto; }
`;

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The raters' page: one file, whose policy forbids every request. */
export async function renderRatingPage(study: Study): Promise<string> {
  // The page's script is this package's compiled client.ts, whether this module runs from src or from dist.
  const script = await readFile(new URL('../../dist/rating/client.js', import.meta.url), 'utf8');
  const questions = Object.entries(QUESTIONS).map(
    ([name, [question, ...answers]]) => html`<fieldset><legend>${question}</legend><div class="answers">
      ${answers.map((answer, i) => html`<label><input type="radio" name="${name}" value="${i + 1}"> ${i + 1} ${answer}</label>`)}</div></fieldset>`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; form-action 'none'; script-src ${allowed(script)}; style-src ${allowed(STYLE)}">
<title>Rate rewrites</title><style>${new Html(STYLE)}</style></head><body>
<h1>Rate rewrites</h1>
<p class="faint">Point at an underlined word, or reach it with Tab, for its meaning. The keys 1 to 5 answer, and Enter goes on.
This browser keeps your answers. Download them when you stop, and send the file back. The rewrites may be wrong, and are not medical advice.</p>
<div class="row"><label>Your name or code <input id="rater" autocomplete="off"></label><progress></progress><span id="place"></span></div>
<noscript>This page needs JavaScript.</noscript>
<main tabindex="-1"><h2>Original</h2><p class="text" id="source"></p><h2>Rewrite</h2><p class="text" id="output"></p>
${questions}</main>
<div class="row"><button id="back">Back</button><button id="next">Next</button><button id="download">Download ratings</button></div>
<p id="status" role="status"></p><div id="definition" role="tooltip" hidden></div>
<script type="application/json" id="study">${new Html(JSON.stringify(study).replaceAll('<', '\\u003c'))}</script>
<script type="module">${new Html(script)}</script></body></html>
`.markup;
}
