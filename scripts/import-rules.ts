import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parseSync } from 'oxc-parser';

const PURE = ['umls-graph', 'kba-noise', 'ssl-noise', 'margin-miner', 'style-metrics'];
/** Their main entries run in a browser, so Node's modules belong in `src/node/`. */
const PORTABLE = [...PURE, 'corpus', 'rewriter'];
const LIBRARIES = [...PORTABLE, 'seq2seq-runtime', 'seq2seq-trainer'];

/** The siblings that each package may import. */
const SIBLINGS: Readonly<Record<string, readonly string[]>> = {
  'umls-graph': [],
  'kba-noise': ['umls-graph'],
  'ssl-noise': [],
  'margin-miner': [],
  'style-metrics': [],
  'seq2seq-runtime': [],
  'seq2seq-trainer': ['seq2seq-runtime'],
  corpus: [],
  'miner-cluster': ['margin-miner'],
  rewriter: ['umls-graph', 'style-metrics', 'corpus'],
  pipeline: LIBRARIES,
  cli: [...LIBRARIES, 'pipeline'],
};
/** Optional peers, which may be loaded on demand only. */
const ON_DEMAND: Readonly<Record<string, readonly string[]>> = {
  rewriter: ['seq2seq-runtime', 'seq2seq-trainer'],
  cli: ['miner-cluster'],
};
const NATIVE = /^(onnxruntime-|@huggingface\/transformers$)/;
/** It turns telemetry off first. */
const NATIVE_LOADER = 'packages/seq2seq-runtime/src/onnx/load.ts';

/** The parts of a `package.json` that the rules read. */
export interface Manifest {
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly scripts?: Readonly<Record<string, string>>;
}

interface Import {
  readonly specifier: string;
  readonly kind: 'static' | 'type' | 'dynamic';
  readonly start: number;
}

function importsOf(file: string, source: string): Import[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  const declared = (start: number, specifier: string): Import => ({
    specifier,
    start,
    kind: /^\w+ type\b/.test(source.slice(start)) ? 'type' : 'static',
  });
  return [
    ...staticImports.map(({ start, moduleRequest }) => declared(start, moduleRequest.value)),
    ...staticExports.flatMap(({ start, entries: [first] }) =>
      first?.moduleRequest ? declared(start, first.moduleRequest.value) : [],
    ),
    ...dynamicImports.flatMap(({ moduleRequest: { start, end } }): Import[] =>
      /['"`]/.test(source[start]) ? [{ specifier: source.slice(start + 1, end - 1), kind: 'dynamic', start }] : [],
    ),
  ];
}

function dependencyProblem(owner: string, name: string, onDemand: boolean): string | undefined {
  if (NATIVE.test(name) && owner !== 'seq2seq-runtime') return 'only seq2seq-runtime may use it';
  const sibling = /^@kba\/(.*)/.exec(name)?.[1];
  if (!sibling || sibling === owner || SIBLINGS[owner]?.includes(sibling)) return undefined;
  if (!ON_DEMAND[owner]?.includes(sibling)) return `${owner} may not depend on it`;
  return onDemand ? undefined : 'it is an optional peer, to be loaded on demand';
}

function importProblem(file: string, { specifier, kind }: Import, manifest: Manifest): string | undefined {
  const root = file.split('/', 2).join('/');
  const owner = posix.basename(root);
  const ships = file.startsWith(`${root}/src/`) && !file.endsWith('.test.ts');
  const portable = ships && PORTABLE.includes(owner) && !file.startsWith(`${root}/src/node/`);
  const isRelative = specifier.startsWith('.');
  const target = isRelative ? posix.join(posix.dirname(file), specifier) : specifier;
  if (portable && (isBuiltin(specifier) || /\/src\/node\/|^@kba\/.*\/node$/.test(target)))
    return 'this entry must run in a browser';
  if (isRelative) return target.startsWith(`${root}/`) ? undefined : 'it reaches outside the package';
  if (isBuiltin(specifier)) return undefined;
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const forbidden = dependencyProblem(owner, name, kind !== 'static');
  if (forbidden || !ships) return forbidden;
  if (NATIVE.test(name) && kind !== 'type' && file !== NATIVE_LOADER) return `only ${NATIVE_LOADER} may load it`;
  return name in { ...manifest.dependencies, ...manifest.peerDependencies }
    ? undefined
    : 'package.json does not list it';
}

/** The imports of a file under `packages/` that docs/architecture.md forbids. */
export function checkSource(file: string, source: string, manifest: Manifest): string[] {
  return importsOf(file, source).flatMap((found) => {
    const problem = importProblem(file, found, manifest);
    return problem
      ? `${file}:${source.slice(0, found.start).split('\n').length} imports ${found.specifier}, but ${problem}.`
      : [];
  });
}

/** The dependencies and scripts of a package that docs/architecture.md forbids. */
export function checkManifest(
  owner: string,
  { dependencies = {}, peerDependencies = {}, scripts = {} }: Manifest,
): string[] {
  const file = `packages/${owner}/package.json`;
  if (!SIBLINGS[owner]) return [`${file} has no rule in scripts/import-rules.ts.`];
  const installs = PURE.includes(owner) && Object.keys(scripts).some((name) => /^(pre|post)?install$/.test(name));
  return Object.keys({ ...dependencies, ...peerDependencies })
    .flatMap((name) => {
      const problem = dependencyProblem(owner, name, !(name in dependencies));
      return problem ? `${file} lists ${name}, but ${problem}.` : [];
    })
    .concat(installs ? `${file} has an install script, but the package must be pure.` : []);
}
