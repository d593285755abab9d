import { createRequire } from 'node:module';
import { Command } from 'commander';
import { checkCommand } from './commands/check.js';
import { doctorCommand } from './commands/doctor.js';
import { embedCommand } from './commands/embed.js';
import { experimentCommand } from './commands/experiment.js';
import { exportCommand } from './commands/export.js';
import { graphCommand } from './commands/graph.js';
import { mineCommand } from './commands/mine.js';
import { noiseCommand } from './commands/noise.js';
import { pageCommand } from './commands/page.js';
import { rateCommand } from './commands/rate.js';
import { rewriteCommand } from './commands/rewrite.js';
import { runCommand } from './commands/run.js';
import { scoreCommand } from './commands/score.js';
import { workerCommand } from './commands/worker.js';
import { reportFailure } from './failure.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const program = new Command('kba')
  .description('Rewrite medical text between expert and lay language, and build such rewriters.')
  .version(version)
  .addHelpText('after', '\nExample:\n  kba rewrite --text "No dyspnea on 5 mg b.i.d."')
  .exitOverride();
for (const command of [
  rewriteCommand(),
  checkCommand(),
  pageCommand(),
  graphCommand(),
  noiseCommand(),
  mineCommand(),
  embedCommand(),
  workerCommand(),
  runCommand(),
  experimentCommand(),
  scoreCommand(),
  rateCommand(),
  exportCommand(),
  doctorCommand(),
])
  program.addCommand(command.exitOverride());

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : reportFailure(error)),
);

await program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
