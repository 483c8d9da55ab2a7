import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { scratch } from '../e2e/support/cli.js';
import { writeCases } from './cases.js';
import { benchGrading } from './grading.js';
import { benchScale } from './scale.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    promptfoo: { type: 'boolean' },
    // Another simulated provider and its cases, in place of the project's own.
    provider: { type: 'string', default: fileURLToPath(new URL('simulator.js', import.meta.url)) },
    cases: { type: 'string' },
    sizes: { type: 'string', default: '100,5000,50000' },
  },
});
const wanted = (part) => positionals.length === 0 || positionals.includes(part);
const print = (name, result) => console.log(`${name.padEnd(36)}${result}`);
const folder = scratch();

print('Computer', `${cpus().length} cores, ${cpus()[0].model}`);
if (wanted('grading')) {
  const cases = values.cases ?? writeCases(join(folder, 'cases.jsonl'), 499);
  await benchGrading({ script: values.provider, cases, withPromptfoo: values.promptfoo }, print);
}
if (wanted('scale')) for (const size of values.sizes.split(',')) await benchScale(Number(size), print);
rmSync(folder, { recursive: true });
