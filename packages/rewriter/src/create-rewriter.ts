import { createFactCheck, type FactCheck, type Problem } from '@kba/style-metrics';
import { applyReplacements, type Style } from '@kba/umls-graph';
import { createGlossaryEditor, createKeptFinder, entriesOf, type GlossaryOptions } from './editor/glossary-editor.js';
import { equivalentsOf } from './glossary/forms.js';
import { versionOf } from './glossary/version.js';
import { createGuard, type Guard } from './guard.js';
import { editWithModel, type TextGenerator } from './model-editor.js';
import { generatorOf, type ModelOptions, openModel } from './open-model.js';
import { recastWith } from './recast.js';
import type { Changes, Rewrite, RewriteOptions } from './rewrite.js';
import { createTermGuard } from './term-guard.js';

/** Options of {@link createRewriter}. */
export interface RewriterOptions extends GlossaryOptions, ModelOptions {
  /** `glossary` (the default), `medical`, the folder or hub id of a trained model, or a generator of your own. */
  readonly model?: string | TextGenerator;
  /**
   * Whether the guard refuses a rewrite that changes a fact. Default true. Turn it off only to measure a model: it
   * is what keeps a changed dose from the reader.
   */
  readonly guard?: boolean;
}

/** Rewrites documents. A clinician must review a rewrite before it reaches a patient. */
export interface Rewriter {
  /** Where the model that it loaded runs, and why. */
  readonly device?: { readonly name: string; readonly reason: string };
  rewrite(text: string, options?: RewriteOptions): Promise<Rewrite>;
  /** Rewrites texts that each stand alone. With a model, it is faster than one call for each. */
  rewriteAll(texts: readonly string[], options?: RewriteOptions): Promise<Rewrite[]>;
  /** The facts that differ between any source and rewrite, by a check that knows this rewriter's terms. */
  check(source: string, output: string): Problem[];
  /** Frees the model that it loaded. */
  dispose(): Promise<void>;
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new RangeError(`${name} is "${value}", but it must be one of ${choices.join(', ')}.`);
}

/** Creates a rewriter. The glossary needs no download and no native code. */
export async function createRewriter(options: RewriterOptions = {}): Promise<Rewriter> {
  const { model = 'glossary' } = options;
  const [entries, findKept] = [entriesOf(options), createKeptFinder(options)];
  const editor = createGlossaryEditor(entries, findKept);
  let factCheck: FactCheck | undefined;
  const check: FactCheck = (source, output) => {
    factCheck ??= createFactCheck({ equivalents: equivalentsOf(entries) });
    return factCheck(source, output);
  };
  const loaded = typeof model === 'string' && model !== 'glossary' ? await openModel(model, options) : undefined;
  // A pretrained model recasts sentences and leaves much jargon, where one trained from scratch is there to swap terms.
  const recasts = loaded?.prompts !== undefined;
  const guards =
    options.guard === false ? [] : [createGuard(check, findKept), ...(recasts ? [createTermGuard(editor, check)] : [])];
  const guard: Guard = (sentence, candidate, to) =>
    guards.reduce<string | undefined>((reason, next) => reason ?? next(sentence, candidate, to), undefined);
  const swapTerms = (text: string, to: Style): string =>
    applyReplacements(text, editor(text, { to, terms: 'auto' }).edits);
  const own =
    loaded && (recasts && guards.length > 0 ? recastWith(loaded, { guard, check, swapTerms }) : generatorOf(loaded));
  const generator = typeof model === 'string' ? own : model;
  const versions = { glossary: versionOf(entries), ...(generator?.id ? { model: generator.id } : {}) };

  async function rewriteAll(texts: readonly string[], settings: RewriteOptions = {}): Promise<Rewrite[]> {
    const { to = 'lay', terms = 'auto', signal, onProgress } = settings;
    checkChoice('to', to, ['lay', 'expert']);
    checkChoice('terms', terms, ['auto', 'replace', 'explain']);
    signal?.throwIfAborted();
    const withGlossary = (text: string): Changes => editor(text, { to, terms });
    const changes = generator
      ? await editWithModel(
          generator,
          texts,
          { style: to, signal, ...(onProgress && { onProgress }) },
          { guard, fallback: withGlossary, afterModel: recasts },
        )
      : texts.map(withGlossary);
    return texts.map((input, i) => ({
      input,
      output: applyReplacements(input, changes[i].edits),
      ...changes[i],
      versions,
    }));
  }

  return {
    device: loaded?.device,
    rewrite: async (text, settings) => (await rewriteAll([text], settings))[0],
    rewriteAll,
    check,
    dispose: async () => loaded?.dispose(),
  };
}
