// Compiles the kernel into a TypeScript module. It is inlined because bundlers break WebAssembly that is loaded by URL.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

let binary = '';
const flags = '-O3 --noAssert --enable simd --runtime stub --importMemory --outFile kernel.wasm'.split(' ');
const { error, stderr } = await asc.main(['assembly/kernel.ts', ...flags], {
  writeFile(_name: string, content: Uint8Array | string): void {
    binary = Buffer.from(content).toString('base64');
  },
});
if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
writeFileSync(
  'src/kernel.generated.ts',
  `// Made from assembly/kernel.ts by assembly/build.ts.\nexport const KERNEL_BASE64: string = '${binary}';\n`,
);
