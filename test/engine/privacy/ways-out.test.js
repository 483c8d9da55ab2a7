import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function isBarred(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.some(({ ruleId }) => ruleId === 'no-restricted-syntax');
}

test.each([
  ['src/engine/runs/x.ts', "import { callWorker } from '../privacy/workers';", true],
  ['src/engine/privacy/gate.ts', "import { callWorker } from './workers';", false],
  ['src/engine/privacy/gate.ts', 'console.log(1);', true],
  ['src/ui/x.ts', "link.download = 'a';", true],
  ['src/ui/X.svelte', '<a href="blob:a" download="a">Save</a>', true],
  ['src/ui/privacy/save-file.ts', "link.download = 'a';", false],
  ['src/ui/x.ts', "window.open('https://a.example');", true],
  ['workers/x.ts', 'new RTCPeerConnection();', true],
  ['src/cli/x.ts', 'console.log(1);', false],
])('in %s, the linter bars %s: %s', async (file, code, expected) => {
  expect(await isBarred(file, code)).toBe(expected);
});
