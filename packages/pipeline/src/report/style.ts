import { Html, html } from './html.js';

const STYLE = new Html(`
:root { color-scheme: light dark; --page: #fff; --ink: #1c2430; --faint: #5b6675; --rule: #dde2e8; --out: #fde3e1; --in: #d7f2dd; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14181e; --ink: #e4e8ee; --faint: #9aa5b4; --rule: #323a46; --out: #5a2a28; --in: #1f4a2c; }
}
body { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; font: 15px/1.5 system-ui, sans-serif; background: var(--page); color: var(--ink); }
h1 { margin-bottom: 0.25rem; }
h2 { margin-top: 2.5rem; padding-bottom: 0.25rem; border-bottom: 2px solid var(--rule); }
p, li { max-width: 50rem; }
.faint, th { color: var(--faint); }
.caution { padding: 0.5rem 0.75rem; border-left: 4px solid #d98a00; }
.table { max-height: 36rem; margin: 1rem 0; overflow: auto; }
.whole .table { max-height: none; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { position: sticky; top: 0; background: var(--page); font-size: 0.85rem; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
del { background: var(--out); text-decoration: none; }
ins { background: var(--in); text-decoration: none; }
pre { overflow: auto; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 1.5rem; }
figure { margin: 0; }
figcaption { font-weight: 600; }
svg text { fill: var(--faint); font-size: 12px; }
polyline { fill: none; stroke: currentColor; stroke-width: 2; }
circle, .bar { fill: currentColor; }
.bar { stroke: var(--page); }
.rule { stroke: var(--rule); }
.threshold { stroke: var(--ink); stroke-dasharray: 4 3; }
.key { margin-right: 0.75rem; white-space: nowrap; font-size: 0.85rem; }
.key::before { content: "● "; }
.interval { display: block; color: var(--faint); font-size: 0.8rem; white-space: nowrap; }
.whisker { stroke: currentColor; stroke-width: 2; }
.sentence { margin: 0.75rem 0; padding: 0.25rem 0.75rem; border-left: 4px solid var(--rule); overflow-wrap: anywhere; }
.sentence p { margin: 0.25rem 0; max-width: none; }
.sentence.changed { border-color: #d14463; }
.fact { color: #d14463; font-weight: 600; }
summary { cursor: pointer; }
.dropped { color: #a9b2bf; }
.series-0 { color: #2f7bd9; } .series-1 { color: #d9701a; } .series-2 { color: #2a9d5c; }
.series-3 { color: #b052c9; } .series-4 { color: #d14463; } .series-5 { color: #8a8f2a; } .series-6 { color: #1d9ba8; }
`);

/** A whole report, with no script and no request. */
export const page = (title: string, body: Html): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head><body>
<h1>${title}</h1>${body}</body></html>
`.markup;
