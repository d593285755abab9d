import type { Finding } from '@kba/seq2seq-runtime';
import { Command } from 'commander';
import { deviceIdOption } from '../options.js';

const markOf = ({ ok }: Finding): string => (ok === undefined ? 'unknown' : ok ? 'ok' : 'missing');

function describe(finding: Finding): string {
  const { name, detail, fix } = finding;
  return `${markOf(finding).padEnd(8)} ${name.padEnd(9)} ${detail}\n${fix ? `${' '.repeat(19)}${fix}.\n` : ''}`;
}

async function doctor({ deviceId, json }: { deviceId?: number; json?: boolean }): Promise<void> {
  const { diagnoseCuda } = await import('@kba/seq2seq-runtime');
  const findings = await diagnoseCuda({ deviceId });
  const device = findings.at(-1)?.ok ? 'cuda' : 'cpu';
  const verdict =
    device === 'cuda'
      ? 'CUDA works, and --device auto uses it.'
      : 'CUDA does not work here, so --device auto uses the CPU.';
  process.stdout.write(
    json ? `${JSON.stringify({ device, findings })}\n` : `${findings.map(describe).join('')}\n${verdict}\n`,
  );
}

/** `kba doctor`. */
export function doctorCommand(): Command {
  return new Command('doctor')
    .description('check what CUDA needs, and say how to install what is missing')
    .addOption(deviceIdOption())
    .option('--json', 'print {device, findings}')
    .addHelpText('after', '\nExample:\n  kba doctor')
    .action(doctor);
}
