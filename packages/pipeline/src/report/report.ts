import { basename, isAbsolute } from 'node:path';
import { readJsonLines } from '@kba/corpus/node';
import { mapPaths } from '../recipe/paths.js';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import { STAGES, type StageName, type StageRecords } from '../stages/all.js';
import { readGraph } from '../stages/graph.js';
import type { Stage } from '../stages/stage.js';
import { adversarialSection, discriminatorSection } from './adversarial.js';
import { html, table } from './html.js';
import {
  graphSection,
  lossSection,
  mixSection,
  noiseSection,
  pairsSection,
  rewritesSection,
  scoresSection,
} from './sections.js';
import { page } from './style.js';

/** One page, with no script and no request, on the stages that have run. */
export async function renderReport(
  recipe: Recipe,
  stages: StageRecords,
  path: (file: string) => string,
): Promise<string> {
  const { graph, noise, mine, mix, pretrain, finetune, discriminator, adversarial, rewrite, score } = stages;
  const records = Object.entries(stages);
  const overview = records.map(([name, { summary, seconds }]) => [
    name,
    (STAGES[name as StageName] as Stage).describe(summary),
    seconds.toFixed(1),
  ]);
  const warnings = records.flatMap(([name, { warnings }]) =>
    warnings.map((warning) => html`<li>${name}: ${warning}</li>`),
  );
  // A report gets passed around, and the author's folders are nobody's business.
  const shown = mapPaths(recipe, (file) => (isAbsolute(file) ? basename(file) : file));
  return page(
    'kba run report',
    html`<p>${recipe.description}</p>
<p class="caution">A model can change or drop a fact. A clinician must review a rewrite before it reaches a patient.</p>
${table([['Stage', 'Result', 'Seconds'], ...overview], 2)}
${warnings.length > 0 && html`<ul class="faint">${warnings}</ul>`}
${score && scoresSection(score.summary)}
${rewrite && rewritesSection(await readJsonLines(path(FILES.rewrites)))}
${graph && graphSection(await readGraph({ path }))}
${noise && noiseSection(noise.summary)}
${mine && pairsSection(mine.summary, await readJsonLines(path(FILES.pairs)))}
${mix && mixSection(mix.summary)}
${pretrain && lossSection('Pretraining', pretrain.summary)}
${finetune && lossSection('Fine-tuning', finetune.summary)}
${discriminator && discriminatorSection(discriminator.summary)}
${adversarial && adversarialSection(adversarial.summary)}
<h2>Recipe</h2><details><summary>With its defaults filled in</summary><pre>${JSON.stringify(shown, null, 2)}</pre></details>
`,
  );
}
