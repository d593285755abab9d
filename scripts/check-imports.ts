// Fails if a package imports what docs/architecture.md forbids.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { checkManifest, checkSource, type Manifest } from './import-rules.js';

function sourcesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return ['dist', 'node_modules'].includes(entry.name) ? [] : sourcesIn(path);
    return /\.[cm]?[jt]s$/.test(path) ? path : [];
  });
}

const owners = readdirSync('packages').filter((owner) => existsSync(`packages/${owner}/package.json`));
const problems = owners.flatMap((owner) => {
  const manifest: Manifest = JSON.parse(readFileSync(`packages/${owner}/package.json`, 'utf8'));
  const inSources = sourcesIn(`packages/${owner}`).flatMap((file) =>
    checkSource(file, readFileSync(file, 'utf8'), manifest),
  );
  return [...checkManifest(owner, manifest), ...inSources];
});
console.error(problems.join('\n') || `The imports of ${owners.length} packages keep to their boundaries.`);
process.exitCode = problems.length > 0 ? 1 : 0;
