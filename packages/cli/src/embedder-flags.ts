import type { OpenEmbedder } from '@kba/pipeline';
import type { DeviceOptions } from '@kba/seq2seq-runtime';
import { Option } from 'commander';
import type { ProgressDisplay } from './progress.js';

/** The flags that choose an embedder. */
export interface EmbedderFlags extends DeviceOptions {
  readonly embedder: string;
}

/** `--embedder`. */
export function embedderOption(): Option {
  return new Option(
    '--embedder <name>',
    'lexical, the hub id or folder of an ONNX model, or lexical+MODEL for both',
  ).default('lexical');
}

/** Opens the embedder that the flags name. It says where it runs, and at the end what it had to cut. */
export async function openFlaggedEmbedder(
  { embedder, device, deviceId, threads }: EmbedderFlags,
  display: ProgressDisplay,
): Promise<OpenEmbedder> {
  const { openEmbedder } = await import('@kba/pipeline');
  const opened = await openEmbedder(embedder, {
    device,
    deviceId,
    onDownload: (progress) => display.download(progress),
    threads,
    onWarning: (message) => display.log(`warning: ${message}`),
  });
  if (opened.device) display.log(`Embedding on ${opened.device.name} (${opened.device.reason}).`);
  return opened;
}

/** Does some work with the embedder that the flags name. */
export async function withEmbedder<Result>(
  flags: EmbedderFlags,
  display: ProgressDisplay,
  work: (embed: OpenEmbedder['embed']) => Promise<Result>,
): Promise<Result> {
  const opened = await openFlaggedEmbedder(flags, display);
  return work(opened.embed).finally(opened.dispose);
}
