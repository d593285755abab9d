import { createFactCheck, type FactCheck, type Problem } from '@kba/style-metrics';
import { applyReplacements } from '@kba/umls-graph';
import { createGlossaryEditor, createKeptFinder, entriesOf, type GlossaryOptions } from './editor/glossary-editor.js';
import { equivalentsOf } from './glossary/forms.js';
import { versionOf } from './glossary/version.js';
import { createGuard } from './guard.js';
import { editWithModel, type TextGenerator } from './model-editor.js';
import type { Changes, Rewrite, RewriteOptions } from './rewrite.js';

/** Options of {@link createRewriter}. */
export interface RewriterOptions extends GlossaryOptions {
  /** `glossary` (the default), the folder or hub id of a trained model, or a generator of your own. */
  readonly model?: string | TextGenerator;
  /** Where a model runs. Default `auto`. */
  readonly device?: 'auto' | 'cuda' | 'cpu';
  /** CPU threads for a model. Default: every core. */
  readonly threads?: number;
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

/** A model that cannot be used here. The message says what to do. */
export class RewriterError extends Error {
  override readonly name = 'RewriterError';
  readonly code = 'KBA_NO_RUNTIME';
}

async function load(
  source: string,
  options: RewriterOptions,
): Promise<TextGenerator & Pick<Rewriter, 'device' | 'dispose'>> {
  // The name is in a variable so that a bundler leaves the native runtime out of a browser build.
  const name = '@kba/seq2seq-runtime';
  const runtime: typeof import('@kba/seq2seq-runtime') = await import(/* @vite-ignore */ name).catch(
    (cause: unknown) => {
      throw new RewriterError(`A model needs Node and the package ${name}. Install it, or use the glossary.`, {
        cause,
      });
    },
  );
  return runtime.loadModel(source, { device: options.device, threads: options.threads });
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
  const guard = createGuard(check, findKept);
  const loaded = typeof model === 'string' && model !== 'glossary' ? await load(model, options) : undefined;
  const generator = typeof model === 'string' ? loaded : model;
  const versions = { glossary: versionOf(entries), ...(generator?.id ? { model: generator.id } : {}) };

  async function rewriteAll(texts: readonly string[], settings: RewriteOptions = {}): Promise<Rewrite[]> {
    const { to = 'lay', terms = 'auto', signal } = settings;
    checkChoice('to', to, ['lay', 'expert']);
    checkChoice('terms', terms, ['auto', 'replace', 'explain']);
    signal?.throwIfAborted();
    const withGlossary = (text: string): Changes => editor(text, { to, terms });
    const changes = generator
      ? await editWithModel(generator, texts, { style: to, signal }, { guard, fallback: withGlossary })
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
