// An install from git gets only the root package, so that must bring all that the command needs.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (folder) => JSON.parse(readFileSync(new URL(`../${folder}/package.json`, import.meta.url), 'utf8'));
const folders = readdirSync(new URL('../packages', import.meta.url)).filter((name) => name !== 'miner-cluster');

test("the root's dependencies are the packages and theirs, but for the cluster", () => {
  const wanted = folders.flatMap((folder) => [
    [`@kba/${folder}`, `file:packages/${folder}`],
    ...Object.entries(read(`packages/${folder}`).dependencies ?? {}).filter(([name]) => !name.startsWith('@kba/')),
  ]);
  const { dependencies } = read('.');
  for (const [name, range] of wanted) expect([name, dependencies[name]]).toEqual([name, range]);
  expect(Object.keys(dependencies).sort()).toEqual([...new Set(wanted.map(([name]) => name))].sort());
});

test.each([...folders, 'miner-cluster'])("%s carries the repository's licence", (folder) => {
  const [root, own] = ['', `packages/${folder}/`].map((at) =>
    readFileSync(new URL(`../${at}LICENSE`, import.meta.url), 'utf8'),
  );
  expect(own).toBe(root);
});
