import { statSync } from 'node:fs';

/** Whether a path can be read a second time, as a pipe cannot. */
export const canReread = (path: string): boolean =>
  path !== '-' && statSync(path, { throwIfNoEntry: false })?.isFile() === true;
