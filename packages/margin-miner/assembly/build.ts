// Compiles the kernels into a TypeScript module. They are inlined because bundlers break WebAssembly loaded by URL.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

async function compile(features: string): Promise<string> {
  let binary = '';
  const flags = `-O3 --noAssert --enable ${features} --runtime stub --importMemory --outFile kernel.wasm`.split(' ');
  const { error, stderr } = await asc.main(['assembly/kernel.ts', ...flags], {
    writeFile(_name: string, content: Uint8Array | string): void {
      binary = Buffer.from(content).toString('base64');
    },
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return binary;
}

writeFileSync(
  'src/kernel.generated.ts',
  `// Made from assembly/kernel.ts by assembly/build.ts.
export const KERNEL: string = '${await compile('simd')}';
export const RELAXED_KERNEL: string = '${await compile('simd,relaxed-simd')}';
`,
);
