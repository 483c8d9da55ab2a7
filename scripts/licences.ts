import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PREFACE = `Locum includes the following software. wllama's WebAssembly file is built from llama.cpp and ggml
(MIT, copyright the ggml authors), and WebLLM includes parts of Apache TVM and XGrammar (Apache-2.0).`;

/** The service worker is bundled last, and apart. */
const folders = new Set(['node_modules/workbox-precaching']);

function licenceOf(folder: string): { title: string; text: string } {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)\b/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return { title: `${name} ${version} (${license})`, text: texts.join('\n\n') };
}

/** A text that several packages share is given once. */
function notices(): string[] {
  const titles = new Map<string, Set<string>>();
  for (const { title, text } of [...folders].sort().map(licenceOf))
    titles.set(text, (titles.get(text) ?? new Set<string>()).add(title));
  return [...titles].map(([text, own]) => `${[...own].join('\n')}\n\n${text}`);
}

/** Vite's own list leaves out the workers, which hold most of the libraries. They are bundled before the page. */
export const licences = (fileName?: string): Plugin => ({
  name: 'licences',
  generateBundle(_options, bundle) {
    for (const output of Object.values(bundle)) {
      for (const id of output.type === 'chunk' ? output.moduleIds : []) {
        const folder = /^[^\0].*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder) folders.add(folder);
      }
    }
    if (!fileName) return;
    this.emitFile({
      type: 'asset',
      fileName,
      source: [PREFACE, ...notices()].join(`\n\n${'-'.repeat(80)}\n\n`),
    });
  },
});
