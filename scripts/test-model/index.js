import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const [folder, repository = 'HuggingFaceTB/SmolLM2-135M-Instruct'] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run test-model -- DIR [HuggingFaceTB/SmolLM2-360M-Instruct]. It needs Python 3.');
  process.exit(1);
}

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });

// npm runs a script in the project's folder, wherever the command was typed.
const destination = resolve(process.env.INIT_CWD ?? '', folder);
const file = join(destination, `${basename(repository)}-Q8_0.gguf`);
if (!existsSync(file)) {
  const environment = beside('../../.cache/python');
  const isWindows = process.platform === 'win32';
  const python = join(environment, isWindows ? 'Scripts' : 'bin', 'python');
  mkdirSync(destination, { recursive: true });
  run(isWindows ? 'python' : 'python3', '-m', 'venv', environment);
  run(python, '-m', 'pip', 'install', '--quiet', '--requirement', beside('requirements.txt'));
  run(python, beside('convert.py'), repository, `${file}.part`);
  renameSync(`${file}.part`, file);
}
console.log(file);
