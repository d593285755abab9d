import { Command } from 'commander';
import { type GlossaryFlags, readGlossaryFlags, withGlossaryFlags } from '../glossary-flags.js';
import { outputOption } from '../options.js';
import { writeOutput } from '../output.js';

async function page(flags: GlossaryFlags & { readonly output?: string }): Promise<void> {
  const { renderPage } = await import('@kba/rewriter/page');
  // Nobody wants half a megabyte of HTML in a terminal.
  const path = flags.output ?? (process.stdout.isTTY ? 'kba.html' : undefined);
  await writeOutput(path, renderPage(await readGlossaryFlags(flags)));
  if (path !== undefined && path !== '-') process.stderr.write(`Open ${path} in a browser. It works offline.\n`);
}

/** `kba page`. */
export function pageCommand(): Command {
  const command = new Command('page')
    .description('write one offline HTML page that rewrites pasted text')
    .addOption(outputOption('write to this file (default: kba.html, or standard output if that is redirected)'));
  return withGlossaryFlags(command).addHelpText('after', '\nExample:\n  kba page -o plain-words.html').action(page);
}
