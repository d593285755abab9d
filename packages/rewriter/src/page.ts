import type { GlossaryOptions } from './editor/glossary-editor.js';
import { PAGE } from './page.generated.js';

/** One HTML file that rewrites pasted text with the glossary. Its policy forbids every network request. */
export function renderPage({ keep, entries, graph, glossary }: GlossaryOptions = {}): string {
  const edges = graph?.edges.map(({ concept, expert, lay }) => ({ concept, expert, lay }));
  // An entry could hold "</script>".
  const options = JSON.stringify({ keep, entries, graph: edges && { edges }, glossary }).replaceAll('<', '\\u003c');
  return PAGE.replace('id="options">', (opening) => opening + options);
}
