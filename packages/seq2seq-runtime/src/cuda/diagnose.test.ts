import { expect, test } from 'vitest';
import { diagnoseCuda, findCudaProblem } from './diagnose.js';

/** A machine on which CUDA works, but for the given faults. */
function machineWith({
  cuda = 13,
  driver = '580.65.06',
  missing = [],
  cudnn = true,
  provider = true,
  trial,
  ...others
}) {
  const linked = [`libcublas.so.${cuda}`, `libcudart.so.${cuda}`, 'libcuda.so.1', 'libc.so.6'];
  const printed = {
    ldd:
      cuda &&
      linked.map((name) => `\t${name} => ${missing.includes(name) ? 'not found' : `/lib/${name} (0x7f)`}\n`).join(''),
    'nvidia-smi': driver && `${driver}, NVIDIA A10\n${driver}, NVIDIA A10\n`,
    ldconfig: cudnn ? '\tlibcudnn.so.9 (libc6,x86-64) => /lib/libcudnn.so.9' : '\tlibcudnn.so.8 (libc6,x86-64)',
  };
  return {
    platform: 'linux/x64',
    runtimeFolder: '/app/ort',
    env: {},
    exists: (path) => (path.includes('providers') ? provider : path === '/wheel/libcudnn.so.9'),
    output: async (command) => printed[command] || undefined,
    tryCuda: async () => trial,
    ...others,
  };
}

test('a whole installation passes every check', async () => {
  const findings = await diagnoseCuda({ deviceId: 1 }, machineWith({}));
  expect(findings.map(({ name, ok }) => `${name} ${ok}`)).toEqual(
    ['platform', 'provider', 'driver', 'CUDA', 'cuDNN', 'trial'].map((name) => `${name} true`),
  );
  expect(await findCudaProblem(1, machineWith({}))).toBeUndefined();
});

const trial = 'CUDA failure 2: out of memory';

test.each([
  [{ platform: 'darwin/arm64' }, 'only on Linux x64', 'Use a Linux x64'],
  [
    { provider: false },
    'provider is not installed',
    "ONNXRUNTIME_NODE_INSTALL=cuda12 node '/app/ort/script/install.js'",
  ],
  [{ driver: '', missing: ['libcuda.so.1'] }, 'no NVIDIA driver', 'apt-get install cuda-drivers'],
  [{ driver: '550.54.14', trial }, 'driver is 550.54.14, and CUDA 13 needs 580', 'cuda-drivers'],
  [{ cuda: 12, driver: '470.1', trial }, 'CUDA 12 needs 525', 'cuda-drivers'],
  [{ missing: ['libcublas.so.13'] }, 'needs CUDA 13, and cannot find libcublas.so.13', 'install cuda-libraries-13-0'],
  [{ cuda: 12, missing: ['libcudart.so.12'] }, 'needs CUDA 12', 'install cuda-libraries-12-8'],
  [{ cudnn: false, trial }, 'cuDNN 9 is missing', 'install libcudnn9-cuda-13'],
  [{ env: { CUDA_VISIBLE_DEVICES: '' }, trial }, 'no GPU 1 among the 0', 'Change CUDA_VISIBLE_DEVICES'],
  [{ env: { CUDA_VISIBLE_DEVICES: '0' }, trial }, 'no GPU 1 among the 1', 'which is "0"'],
  [{ trial }, 'did not start (CUDA failure 2: out of memory)', 'free memory'],
  [{ cuda: 0, trial }, 'did not start', 'The provider may be damaged'],
])('%j is named, with its fix', async (faults, cause, fix) => {
  expect(await findCudaProblem(1, machineWith(faults))).toEqual({
    cause: expect.stringContaining(cause),
    fix: expect.stringContaining(fix),
  });
});

test('a device id beyond the GPUs is named', async () => {
  expect(await findCudaProblem(2, machineWith({ trial }))).toMatchObject({ fix: 'Give a device id below 2' });
});

test('cuDNN may be on LD_LIBRARY_PATH, and a trial that works outweighs a tool that is missing', async () => {
  const findings = await diagnoseCuda({}, machineWith({ cudnn: false, env: { LD_LIBRARY_PATH: '/a:/wheel' } }));
  expect(findings.find(({ name }) => name === 'cuDNN').ok).toBe(true);
  expect(await findCudaProblem(0, machineWith({ driver: '' }))).toBeUndefined();
});
