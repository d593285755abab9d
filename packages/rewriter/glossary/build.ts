// Checks the glossary's files and puts their entries into a TypeScript module, so that it loads without a file system.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseGlossary } from '../src/glossary/parse-glossary.js';

const entries = readdirSync('glossary')
  .filter((name) => name.endsWith('.tsv'))
  .sort()
  .flatMap((name) => parseGlossary(readFileSync(`glossary/${name}`, 'utf8'), `glossary/${name}`));
writeFileSync(
  'src/glossary.generated.ts',
  `// Made from glossary/*.tsv by glossary/build.ts.\nexport const ENTRIES: string = ${JSON.stringify(JSON.stringify(entries))};\n`,
);
