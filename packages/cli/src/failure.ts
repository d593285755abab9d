import { CommanderError } from 'commander';

/** Flags that do not go together, or a value that commander cannot check. */
export class UsageError extends Error {
  readonly code = 'KBA_USAGE';
}

/** Prints what went wrong, without a stack trace, and gives the exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2; // Commander has printed it.
  const { code, syscall, message, stack } = error as NodeJS.ErrnoException;
  const expected = String(code).startsWith('KBA_') || syscall !== undefined || error instanceof RangeError;
  const advice = expected ? '' : '\nThis is a fault in kba. Run it again with KBA_DEBUG=1 to see where.';
  process.stderr.write(process.env.KBA_DEBUG ? `${stack}\n` : `kba: ${message}${advice}\n`);
  return expected ? 2 : 70;
}
