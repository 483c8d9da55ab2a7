import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { scratch } from '../e2e/support/cli.js';
import { writeCases } from './cases.js';
import { benchGrading } from './grading.js';
import { benchLoad } from './load.js';
import { benchScale } from './scale.js';
import { benchStatistics } from './statistics.js';

const SIMULATOR = fileURLToPath(new URL('simulator.js', import.meta.url));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    promptfoo: { type: 'boolean' },
    live: { type: 'boolean' },
    // Another simulated provider and its cases, in place of the project's own.
    provider: { type: 'string', default: SIMULATOR },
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
if (wanted('statistics')) await benchStatistics(print);
if (wanted('load')) await benchLoad(print);
for (const size of wanted('scale') ? values.sizes.split(',') : []) {
  await benchScale(Number(size), { script: SIMULATOR, live: values.live }, print);
}
rmSync(folder, { recursive: true });
