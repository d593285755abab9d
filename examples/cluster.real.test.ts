// Needs redis-server, which the tests start on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { connectCluster } from '@kba/miner-cluster';
import { afterEach, expect, test, vi } from 'vitest';
import { KBA, kba, scratch } from './harness.js';
import { freePort, startRedis } from './redis.js';

const at = scratch();
const files = ['expert', 'lay'].map((style) => join(process.env.KBA_DATA, `cochrane-small/${style}.tsv`));

function launch(args) {
  const child = spawn(process.execPath, [KBA, ...args]);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const says = (pattern) => vi.waitFor(() => expect(log).toMatch(pattern), { timeout: 60_000, interval: 5 });
  return { child, says, log: () => log, ended: once(child, 'close').then(([status]) => status) };
}

const redis = await startRedis(at());
const running = [];
afterEach(() => Promise.all(running.splice(0).map(({ child, ended }) => child.kill('SIGKILL') && ended)));

function start(...args) {
  running.push(launch(args));
  return running.at(-1);
}

function cluster(name) {
  mkdirSync(at(name));
  const flags = ['--redis', redis, '--work-dir', at(name), '--queue', name];
  return {
    worker: () => start('worker', ...flags, '--threads', '1', '--lock-seconds', '3'),
    submit: (...more) => start('mine', ...files, ...flags, '-o', at(`${name}.tsv`), ...more),
    pairs: () => readFileSync(at(`${name}.tsv`), 'utf8'),
  };
}

function alone(...flags) {
  expect(kba(['mine', ...files, '-o', at('alone.tsv'), ...flags]).status).toBe(0);
  return readFileSync(at('alone.tsv'), 'utf8');
}

test('three workers give the pairs of one process, and stop when they are asked to', async () => {
  const { worker, submit, pairs } = cluster('three');
  const workers = [worker(), worker(), worker()];
  await Promise.all(workers.map(({ says }) => says('Taking jobs')));
  expect(await submit().ended).toBe(0);
  expect(pairs().split('\n').length).toBeGreaterThan(1000);
  expect(pairs()).toBe(alone());
  for (const { log, child, ended } of workers) {
    expect(log()).toMatch(/ done \[/);
    child.kill('SIGTERM');
    expect(await ended).toBe(0);
  }
});

test('also when a worker is killed in a job, and the submitter is killed and started again', async () => {
  const { worker, submit, pairs } = cluster('killed');
  const first = submit();
  await first.says('Waiting for a worker');
  const doomed = worker();
  await doomed.says(/search \S+ started\n$/);
  doomed.child.kill('SIGKILL');
  first.child.kill('SIGKILL');
  await Promise.all([doomed.ended, first.ended]);
  const [, lost] = /(search \S+) started\n$/.exec(doomed.log());

  const second = submit();
  await second.says('embed: 7 of 7 jobs were done by an earlier run');
  const workers = [worker(), worker(), worker()];
  expect(await second.ended).toBe(0);
  expect(pairs()).toBe(alone());
  const done = workers.flatMap(({ log }) => log().match(/search \S+(?= done)/g) ?? []);
  expect(done).toContain(lost);
  expect(new Set(done).size).toBe(done.length);
});

test("a worker's error reaches the submitter, and a model outside its folder is refused", async () => {
  const { worker, submit } = cluster('apart');
  mkdirSync(at('model'));
  writeFileSync(at('model/config.json'), '{}');
  const refused = submit('--embedder', at('model'));
  expect([await refused.ended, refused.log()]).toEqual([2, expect.stringContaining('not within the shared folder')]);

  worker();
  const elsewhere = submit('--work-dir', at('elsewhere'));
  expect([await elsewhere.ended, elsewhere.log()]).toEqual([2, expect.stringContaining('the same shared folder')]);

  const { run, close } = await connectCluster({ redis, queue: 'apart' });
  const job = { version: 1, type: 'search', source: [], target: [], k: 1, room: 0, output: '../model/out.neighbours' };
  await expect(run([job], { onDone() {} }).finally(close)).rejects.toThrow('is not the name of a file in');
});

test('a Redis that refuses or never answers is an error that does not show the password', async () => {
  const silent = createServer((socket) => socket.on('error', () => {}).unref());
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  for (const dead of [await freePort(), silent.address().port]) {
    const url = `redis://:hunter2@127.0.0.1:${dead}`;
    const commands = [['worker'], ['mine', ...files]].map((args) => start(...args, '--redis', url, '--work-dir', at()));
    for (const { ended, log } of commands) {
      expect(await ended).toBe(2);
      expect(log()).toMatch(new RegExp(`^kba: Redis at 127.0.0.1:${dead} cannot be reached \\(.*\\). Start it.*\n$`));
      expect(log()).not.toContain('hunter2');
    }
  }
  silent.close();
});
