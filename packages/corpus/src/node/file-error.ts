import { CorpusError } from '../errors.js';

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path.',
  ENOTDIR: 'part of the path is a file, not a folder. Check the path.',
  EEXIST: 'part of the path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  EACCES: 'permission is denied. Change its permissions, or choose another path.',
  EROFS: 'the disk is read-only. Choose another path.',
  ENOSPC: 'the disk is full. Free some space and try again.',
  EDQUOT: 'the disk quota is used up. Free some space and try again.',
  EFBIG: 'the file would be larger than the system allows. Write it to another disk.',
  ERR_FS_FILE_TOO_LARGE: 'the file is over 2 GB. Split it.',
  Z_BUF_ERROR: 'the gzip data is cut short. Fetch or compress the file again.',
  Z_DATA_ERROR: 'the gzip data is damaged. Fetch or compress the file again.',
};

/** Rethrows a system error as one that names the file and the fix. */
export function explainFor(file: string): (cause: unknown) => never {
  return (cause) => {
    const problem = PROBLEMS[(cause as NodeJS.ErrnoException).code ?? ''];
    throw problem ? new CorpusError({ file }, problem, { cause }) : cause;
  };
}
