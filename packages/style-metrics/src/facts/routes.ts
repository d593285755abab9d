import { changedIn, pairFacts } from './pair-facts.js';
import { finder, type Passage } from './passage.js';
import { type Problem, problem } from './problem.js';

const INTO = '(?:in|into|through|via|by) (?:an? |the |your |her |his )?';

const findRoutes = finder({
  mouth: 'po|orally|oral|by mouth|per os',
  vein: `iv|intravenous(?:ly)?|${INTO}veins?`,
  muscle: 'im|intramuscular(?:ly)?|into (?:an? |the )?muscles?',
  skin: 'sc|sq|subq|subcut|subcutaneous(?:ly)?|under the skin',
  tongue: 'sl|sublingual(?:ly)?|under the tongue',
  rectum: `rectally|per rectum|${INTO}rectum`,
  spine: 'intrathecal(?:ly)?',
  nose: 'intranasal(?:ly)?',
  surface: 'topical(?:ly)?',
  lungs: 'inhaled|nebuli[sz]ed',
});

/** Compares how a medicine is given. */
export function compareRoutes(passages: readonly [Passage, Passage]): Problem[] {
  const pairing = pairFacts(passages, passages.map(findRoutes), 1, (pair) => pair.inPlace || pair.closeness >= 1);
  return changedIn(pairing).map(({ source, output }) => problem('route', 'error', source, output));
}
