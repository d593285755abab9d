import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { CorpusError } from '../errors.js';
import { type FileRecord, fieldsOf, normalName, type Wanted } from '../records/record.js';

/** The columns that are read beside the wanted ones, so that images or vectors in others are never decoded. */
const BESIDE = ['style', 'label', 'doc', 'document', 'concepts'];
const BATCH = 4096;

/** The rows of a Parquet file, whose bytes are `chunks`. Of a file on disk, one row group is in memory at a time. */
export async function* parquetRecords(
  path: string,
  chunks: AsyncIterable<Buffer>,
  { file, names }: Wanted,
  others: readonly string[],
): AsyncGenerator<FileRecord[]> {
  const [{ asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema }, { compressors }] =
    await Promise.all([import('hyparquet'), import('hyparquet-compressors')]);
  const isOnDisk = path !== '-' && !/\.gz$/i.test(path) && (await stat(path)).isFile();
  if (isOnDisk) for await (const _ of chunks) break;
  const source = isOnDisk ? await asyncBufferFromFile(path) : new Uint8Array(await buffer(chunks)).buffer;
  const damaged = (cause: unknown): never => {
    throw new CorpusError({ file }, 'the Parquet data is damaged or cut short. Fetch or write the file again.', {
      cause,
    });
  };
  const metadata = await parquetMetadataAsync(source).catch(damaged);
  const all = parquetSchema(metadata).children.map(({ element }) => element.name);
  const among = (wanted: readonly string[]): string[] => all.filter((name) => wanted.includes(normalName(name)));
  if (among(names).length === 0)
    throw new CorpusError(
      { file },
      `there is no column ${names.slice(0, 3).join(' or ')}. Choose one of ${all.join(', ')}.`,
    );
  const columns = among([...names, ...others, ...BESIDE]);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await parquetReadObjects({ file: source, metadata, columns, compressors, rowStart, rowEnd }).catch(
      damaged,
    );
    for (let at = 0; at < rows.length; at += BATCH)
      yield rows
        .slice(at, at + BATCH)
        .map((row, i) => ({ file, line: rowStart + at + i + 1, unit: 'row', fields: fieldsOf(row) }));
    rowStart = rowEnd;
  }
}
