import { parentPort } from 'node:worker_threads';
import { OPENERS, type Reply, type Request } from './host.js';

type Methods = Record<string, (...values: readonly unknown[]) => Promise<unknown>>;

let opened: Methods | undefined;

async function answer({ name, values }: Request): Promise<unknown> {
  if (opened) return opened[name](...values);
  opened = (await (OPENERS as Methods)[name](...values)) as Methods;
  const entries = Object.entries(opened);
  return {
    data: Object.fromEntries(entries.filter(([, value]) => typeof value !== 'function')),
    methods: entries.flatMap(([key, value]) => (typeof value === 'function' ? key : [])),
  };
}

parentPort?.on('message', async (request: Request) => {
  const reply = await answer(request).then(
    (result): Reply => ({ id: request.id, result }),
    ({ name, message, code }): Reply => ({ id: request.id, error: { name, message, code } }),
  );
  parentPort?.postMessage(reply);
});
