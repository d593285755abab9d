// Each package as its user gets it: packed, installed by its README's command in an empty folder, and run.
import { exec } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT, scratch } from './harness.js';
import { startRedis } from './redis.js';

const at = scratch();
// npm passes this repository's settings to its scripts, and a user's project has none of them.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(config_(local_prefix|onnx|allow)|package|lifecycle)/.test(name),
);
const env = {
  ...Object.fromEntries(inherited),
  KBA: at(),
  REDIS_URL: await startRedis(at()),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};
const run = async (command, cwd) => (await promisify(exec)(command, { cwd, env, shell: 'bash' })).stdout;
await run('npx tsx scripts/pack.ts "$KBA/tarballs"', ROOT);

const PURE = ['umls-graph', 'kba-noise', 'ssl-noise', 'margin-miner', 'style-metrics', 'corpus', 'rewriter'];
const blockOf = (readme, language) => new RegExp(`\`\`\`${language}\r?\n([^\`]*)\`\`\``).exec(readme)?.[1];

test.concurrent.each(readdirSync(join(ROOT, 'packages')))(
  '%s installs, and does what its README shows',
  async (name) => {
    const [readme, project] = [readFileSync(join(ROOT, 'packages', name, 'README.md'), 'utf8'), at(name)];
    const tarball = `"$KBA"/tarballs/kba-${name}-*.tgz`;
    await run(`node_modules/.bin/publint --strict ${tarball}`, ROOT);
    if (name !== 'cli') await run(`node_modules/.bin/attw --profile esm-only ${tarball}`, ROOT);

    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"type": "module"}');
    await run(blockOf(readme, 'sh'), project);
    const code = blockOf(readme, 'js');
    if (code) {
      writeFileSync(join(project, 'example.js'), code);
      expect((await run('node example.js', project)).trim().split('\n')).toEqual(code.match(/(?<=^\/\/ ).*/gm));
    } else {
      const [command, output] = blockOf(readme, 'console').split('\n');
      expect(await run(command.slice(2), project)).toBe(`${output}\n`);
      await expect(run('npx kba worker --redis "$REDIS_URL"', project)).rejects.toThrow(
        'needs the package @kba/miner-cluster',
      );
    }

    const files = readdirSync(join(project, 'node_modules'), { recursive: true });
    expect(files).toContain(`@kba/${name}/LICENSE`);
    expect(existsSync(join(project, 'node_modules/bullmq'))).toBe(name === 'miner-cluster');
    if (!PURE.includes(name)) return;
    expect(files.filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([]);
    expect(readFileSync(join(project, 'package-lock.json'), 'utf8')).not.toContain('hasInstallScript');
  },
);
