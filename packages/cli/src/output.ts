/** Writes a command's data to the file of `-o`, whole or not at all, or else to standard output. */
export async function writeOutput(path: string | undefined, content: string | Uint8Array): Promise<void> {
  if (path === undefined || path === '-') process.stdout.write(content);
  else await (await import('@kba/corpus/node')).writeText(path, content);
}
