// Puts the glossary's files into a TypeScript module, so that it loads without a file system.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const names = readdirSync('glossary')
  .filter((name) => name.endsWith('.tsv'))
  .sort();
const files = JSON.stringify(
  Object.fromEntries(names.map((name) => [name, readFileSync(`glossary/${name}`, 'utf8').replaceAll('\r', '')])),
);
writeFileSync(
  'src/glossary.generated.ts',
  `// Made from glossary/*.tsv by glossary/build.ts.
export const GLOSSARY_ID: string = '${createHash('sha256').update(files).digest('hex').slice(0, 12)}';
export const GLOSSARY_FILES: Readonly<Record<string, string>> = ${files};
`,
);
