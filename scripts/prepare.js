import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npm install --global` from a git URL runs this without having installed the build tools.
if (!existsSync('node_modules/vite')) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix .', { stdio: 'inherit' });
}
execSync('npm run build', { stdio: 'inherit' });
