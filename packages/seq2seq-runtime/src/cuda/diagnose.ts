import { join } from 'node:path';
import { type Machine, providerFile, thisMachine } from './machine.js';

/** One thing that CUDA needs, and whether this machine has it. */
export interface Finding {
  readonly name: 'platform' | 'provider' | 'driver' | 'CUDA' | 'cuDNN' | 'trial';
  /** Undefined if it cannot be checked until an earlier one is put right. */
  readonly ok: boolean | undefined;
  readonly detail: string;
  /** What to do, if it is missing. */
  readonly fix?: string;
}

/** Why CUDA cannot be used, and what to do about it. */
export interface CudaProblem {
  readonly cause: string;
  readonly fix: string;
}

/** For each major version of CUDA: the oldest driver (NVIDIA's release notes), and NVIDIA's package of its libraries. */
const RELEASES: Readonly<Record<string, { driver: number; libraries: string }>> = {
  12: { driver: 525, libraries: 'cuda-libraries-12-8' },
  13: { driver: 580, libraries: 'cuda-libraries-13-0' },
};
const CUDNN = 'libcudnn.so.9';
const DRIVER_LIBRARY = 'libcuda.so.1';

const passed = (name: Finding['name'], detail: string): Finding => ({ name, ok: true, detail });
const failed = (name: Finding['name'], detail: string, fix: string): Finding => ({ name, ok: false, detail, fix });
const skipped = (name: Finding['name'], detail: string): Finding => ({ name, ok: undefined, detail });
const fromNvidia = (name: string): string =>
  `Run "sudo apt-get install ${name}" with NVIDIA's repository added, or put an installed copy on LD_LIBRARY_PATH`;

/** What the provider is linked against. Its install flag says CUDA 12 whichever that is, so the file itself is asked. */
interface Links {
  readonly major?: string;
  readonly missing: readonly string[];
}

async function linksOf(machine: Machine): Promise<Links | undefined> {
  const listing = await machine.output('ldd', providerFile(machine, 'cuda'));
  if (listing === undefined) return undefined;
  const missing = new Set(Array.from(listing.matchAll(/^\s*(\S+) => not found/gm), ([, name]) => name));
  return { major: listing.match(/libcu(?:dart|blas)\.so\.(\d+)/)?.[1], missing: [...missing] };
}

const installProvider = ({ runtimeFolder }: Machine): string =>
  `Install it with "ONNXRUNTIME_NODE_INSTALL=cuda12 node '${join(runtimeFolder, 'script/install.js')}'"`;

function checkProvider(machine: Machine): Finding {
  const isThere = (['cuda', 'shared'] as const).every((name) => machine.exists(providerFile(machine, name)));
  return isThere
    ? passed('provider', providerFile(machine, 'cuda'))
    : failed('provider', "ONNX Runtime's CUDA provider is not installed", installProvider(machine));
}

async function checkDriver(machine: Machine, links: Links | undefined, deviceId: number): Promise<Finding> {
  const needed = RELEASES[links?.major ?? '']?.driver;
  const fix = `Run "sudo apt-get install cuda-drivers" with NVIDIA's repository added, and restart. In a container, pass --gpus all`;
  const listing = await machine.output('nvidia-smi', '--query-gpu=driver_version,name', '--format=csv,noheader');
  const gpus = listing?.match(/^\d.*/gm)?.map((line) => line.split(', ')) ?? [];
  if (gpus.length === 0 || links?.missing.includes(DRIVER_LIBRARY))
    return failed('driver', 'no NVIDIA driver or GPU was found', fix);
  const [[version]] = gpus;
  if (needed && Number.parseInt(version, 10) < needed) {
    return failed('driver', `the NVIDIA driver is ${version}, and CUDA ${links?.major} needs ${needed} or later`, fix);
  }
  const chosen = machine.env.CUDA_VISIBLE_DEVICES;
  const visible = Math.min(gpus.length, chosen?.split(',').filter((id) => /^\s*\w/.test(id)).length ?? gpus.length);
  if (deviceId >= visible) {
    const advice =
      visible < gpus.length ? `Change CUDA_VISIBLE_DEVICES, which is "${chosen}"` : `Give a device id below ${visible}`;
    return failed('driver', `there is no GPU ${deviceId} among the ${visible} that can be seen`, advice);
  }
  return passed('driver', `${version}, with ${gpus.map(([, name]) => name).join(', ')}`);
}

function checkLibraries(links: Links | undefined): Finding {
  if (!links?.major) return skipped('CUDA', 'the provider says which version it needs, once ldd can read it');
  const missing = links.missing.filter((name) => name !== DRIVER_LIBRARY && !/cudnn|onnxruntime/.test(name));
  if (missing.length === 0) return passed('CUDA', `the libraries of CUDA ${links.major} are there`);
  const libraries = RELEASES[links.major]?.libraries ?? `cuda-libraries-${links.major}-0`;
  return failed(
    'CUDA',
    `the provider needs CUDA ${links.major}, and cannot find ${missing.join(', ')}`,
    fromNvidia(libraries),
  );
}

async function checkCudnn(machine: Machine, links: Links | undefined): Promise<Finding> {
  const folders = machine.env.LD_LIBRARY_PATH?.split(':') ?? [];
  const isThere =
    folders.some((folder) => machine.exists(join(folder, CUDNN))) ||
    (await machine.output('ldconfig', '-p'))?.includes(CUDNN);
  if (isThere) return passed('cuDNN', `${CUDNN} is there`);
  if (!links?.major) return skipped('cuDNN', `${CUDNN} is missing, and must suit the provider's version of CUDA`);
  return failed('cuDNN', `cuDNN 9 is missing (${CUDNN})`, fromNvidia(`libcudnn9-cuda-${links.major}`));
}

const checkPlatform = ({ platform }: Machine): Finding =>
  platform === 'linux/x64'
    ? passed('platform', platform)
    : failed('platform', 'onnxruntime-node supports CUDA only on Linux x64', 'Use a Linux x64 machine');

/** Checks everything that CUDA needs. It works if the last finding, a trial run, is `ok`. */
export async function diagnoseCuda(
  { deviceId = 0 }: { deviceId?: number } = {},
  machine: Machine = thisMachine(),
): Promise<Finding[]> {
  const [platform, notTried] = [checkPlatform(machine), skipped('trial', 'not run')];
  if (!platform.ok) return [platform, notTried];
  const provider = checkProvider(machine);
  const links = provider.ok ? await linksOf(machine) : undefined;
  const libraries = checkLibraries(links);
  const findings = [
    platform,
    provider,
    await checkDriver(machine, links, deviceId),
    libraries,
    await checkCudnn(machine, links),
  ];
  // Where the provider is sure not to load, a trial would only make ONNX Runtime print errors.
  if (!provider.ok || libraries.ok === false || links?.missing.includes(DRIVER_LIBRARY)) return [...findings, notTried];
  const error = await machine.tryCuda(deviceId);
  const fix = links
    ? 'Check that "nvidia-smi" shows free memory, and that only one version of CUDA is on LD_LIBRARY_PATH'
    : `The provider may be damaged. ${installProvider(machine)}`;
  return [
    ...findings,
    error ? failed('trial', `CUDA did not start (${error})`, fix) : passed('trial', `a graph ran on GPU ${deviceId}`),
  ];
}

/** The first reason that CUDA does not work, if it does not. */
export async function findCudaProblem(
  deviceId: number,
  machine: Machine = thisMachine(),
): Promise<CudaProblem | undefined> {
  // These two start no process, and settle it on most machines.
  const quick = [checkPlatform(machine), checkProvider(machine)];
  const findings = quick.every(({ ok }) => ok) ? await diagnoseCuda({ deviceId }, machine) : quick;
  if (findings.some(({ name, ok }) => name === 'trial' && ok)) return undefined;
  const { detail, fix } = findings.find(({ ok }) => ok === false) as Required<Finding>;
  return { cause: detail, fix };
}
