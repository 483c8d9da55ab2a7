import { basename } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

/**
 * In a worker, Firefox checks a module's static imports against `worker-src`, which must stay closed, but `import()`
 * against `script-src`. So each `import()` first loads that chunk's own imports the same way, deepest first.
 */
export const importsFirst = (): Plugin => ({
  name: 'imports-first',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
    const named = new Map(chunks.map((chunk) => [basename(chunk.fileName), chunk]));
    const importsOf = (chunk: Rolldown.OutputChunk) =>
      chunk.imports.map((path) => named.get(basename(path))!);
    const beneath = (chunk: Rolldown.OutputChunk): Rolldown.OutputChunk[] => [
      ...new Set(importsOf(chunk).flatMap((each) => [...beneath(each), each])),
    ];

    for (const chunk of chunks) {
      if (chunk.isEntry && chunk.imports.length > 0) this.error(`Firefox could not start ${chunk.fileName}.`);
      const loaded = new Set([chunk, ...beneath(chunk)]);
      chunk.code = chunk.code.replace(/import\([`"']\.\/([\w.-]+\.js)[`"']\)/g, (call, name) => {
        const first = beneath(named.get(name)!).filter((each) => !each.isEntry && !loaded.has(each));
        const steps = first.map(({ fileName }) => `await import("./${basename(fileName)}");`);
        return first.length > 0 ? `(async()=>{${steps.join('')}return ${call}})()` : call;
      });
    }
  },
});
