import { isMainThread } from 'node:worker_threads';
import { RuntimeError } from '../errors.js';

/** Turns ONNX Runtime's telemetry off for the whole process, or throws if this thread cannot. */
export function disableTelemetry(): void {
  // A worker's process.env is a copy that native code never sees, so only the main thread can set the variable.
  if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = '1';
  if (process.env.ORT_DISABLE_TELEMETRY !== '1') {
    throw new RuntimeError(
      'KBA_TELEMETRY',
      'A worker thread cannot turn off the telemetry of ONNX Runtime. ' +
        "Set process.env.ORT_DISABLE_TELEMETRY = '1' on the main thread before it starts the worker.",
    );
  }
}

/** Loads ONNX Runtime with its telemetry off. Nothing else may import it. */
export async function loadOnnxRuntime(): Promise<typeof import('onnxruntime-node')> {
  disableTelemetry();
  return import('onnxruntime-node');
}
