import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

// For a global install from a git URL, npm installs no build tools, and links the package to a clone that it
// then deletes.
if (process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone')) {
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'locum');
  if (existsSync(installed) && realpathSync(installed) === process.cwd()) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
if (!existsSync('node_modules/vite')) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix .', { stdio: 'inherit' });
}
execSync('npm run build', { stdio: 'inherit' });
