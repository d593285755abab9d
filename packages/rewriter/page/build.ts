// Bundles the page into one file, and puts that into a TypeScript module.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const bundle = (entry: string): { text: string; inputs: string[] } => {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: 'es2023',
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(
    ([, { bytesInOutput }]) => bytesInOutput > 0,
  );
  return { text: outputFiles[0].text, inputs: inputs.map(([path]) => path) };
};
const [script, style] = [bundle('page/main.ts'), bundle('page/page.css')];

// The page is passed around on its own, so it carries the licences of the libraries inside it.
const folders = new Set(script.inputs.flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
const licences = [...folders].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `${name}\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : license}`;
});

const digestOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const policy = `default-src 'none'; script-src ${digestOf(script.text)}; style-src ${digestOf(style.text)}; img-src data:; form-action 'none'; base-uri 'none'`;
const page = readFileSync('page/page.html', 'utf8')
  .replace('{policy}', () => policy)
  .replace('<style></style>', () => `<style>${style.text}</style>`)
  .replace(
    '<script></script>',
    () => `<script>${script.text}</script>\n<!--\n${licences.join('\n').replaceAll('--', '–')}-->`,
  );
writeFileSync(
  'src/page.generated.ts',
  `// Made from page/ by page/build.ts.\nexport const PAGE: string = ${JSON.stringify(page)};\n`,
);
