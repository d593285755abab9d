// Packs a tarball of each package. Usage: tsx scripts/pack.ts [folder]
import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const folder = resolve(process.argv[2] ?? 'tarballs');
mkdirSync(folder, { recursive: true });
// The install commands match any version, so an earlier one must not stay.
for (const name of readdirSync(folder)) if (/^kba-.*\.tgz$/.test(name)) rmSync(join(folder, name));
execSync('npm pack --workspaces --silent', {
  stdio: 'inherit',
  env: { ...process.env, npm_config_pack_destination: folder },
});
