import { dirname, isAbsolute, join } from 'node:path';
import { type DownloadProgress, type HubOptions, loadTokenizer } from '@kba/seq2seq-runtime';
import { createNetwork, gtrxl, loadBert, loadNetwork, type Network, transformer } from '@kba/seq2seq-trainer';
import type { Recipe } from '../recipe/schema.js';
import { FILES } from '../run-folder.js';
import type { StageContext } from './stage.js';

/** The networks that a run can save, in their order, and whether a recipe trains each. */
const TRAINED = {
  pretrained: ({ pretrain }: Recipe): boolean => pretrain.steps > 0,
  finetuned: ({ finetune }: Recipe): boolean => finetune.steps > 0,
  adversarial: ({ adversarial }: Recipe): boolean => adversarial !== undefined,
};
type Trained = keyof typeof TRAINED;

/** What holds a trained network. One that started from another may be an adapter, so its whole folder counts. */
export const savedAs = (weights: string, { model }: Recipe): string[] =>
  model.from ? [dirname(weights)] : [weights, join(dirname(weights), 'tokenizer.json')];

/** The model's settings, in which a folder counts by its files, wherever it is. */
const settingsOf = ({ model }: Recipe): unknown =>
  Object.fromEntries(
    Object.entries(model).map(([key, value]) => [key, (typeof value === 'string' && isAbsolute(value)) || value]),
  );

function hubOptionsOf({ signal, progress }: StageContext): HubOptions {
  const onDownload = ({ file, done, total = done }: DownloadProgress): void =>
    progress({ done, total, unit: 'bytes', detail: file });
  return { signal, onDownload };
}

/** The network before any training: a new one, or the one that the recipe starts from. */
async function firstNetwork(context: StageContext): Promise<Network> {
  const [{ model, seed }, hub] = [context.recipe, hubOptionsOf(context)];
  if (model.from) return loadNetwork(model.from, { ...model, seed, ...hub });
  const tokenizer = await loadTokenizer(dirname(context.path(FILES.tokenizer)));
  const bert = model.bert ? await loadBert(model.bert, hub) : undefined;
  const define = model.type === 'gtrxl' ? gtrxl : transformer;
  return createNetwork(define(tokenizer, { ...model, bert: bert?.config }), tokenizer, { seed, bert });
}

/** A network that a stage starts from, and what that adds to the stage's settings, inputs and reads. */
interface StartingNetwork {
  settings(recipe: Recipe): unknown[];
  inputs(recipe: Recipe): string[];
  reads(recipe: Recipe): string[];
  load(context: StageContext): Promise<Network>;
}

/** The latest network that a recipe trains, up to `last`. If there is none, it is the network before any training. */
export function networkAfter(last?: Trained): StartingNetwork {
  const names = Object.keys(TRAINED) as Trained[];
  const candidates = names.slice(0, names.indexOf(last as Trained) + 1);
  const savedBy = (recipe: Recipe): Trained | undefined => candidates.findLast((name) => TRAINED[name](recipe));
  return {
    settings: (recipe) => (savedBy(recipe) ? [] : [settingsOf(recipe)]),
    inputs: (recipe) => (savedBy(recipe) ? [] : [recipe.model.from ?? recipe.model.bert ?? ''].filter(isAbsolute)),
    reads(recipe) {
      const saved = savedBy(recipe);
      return saved ? savedAs(FILES[saved], recipe) : recipe.model.from ? [] : [FILES.tokenizer];
    },
    load(context) {
      const saved = savedBy(context.recipe);
      if (!saved) return firstNetwork(context);
      return loadNetwork(dirname(context.path(FILES[saved])), {
        ...hubOptionsOf(context),
        base: context.recipe.model.bert,
      });
    },
  };
}
