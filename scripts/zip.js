import { zipSync } from 'fflate';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const paths = readdirSync('dist', { recursive: true }).filter((path) =>
  statSync(join('dist', path)).isFile(),
);
const files = Object.fromEntries(
  paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join('dist', path))]),
);
const name = `locum-${version}.zip`;
writeFileSync(
  name,
  zipSync({ locum: files, LICENSE: readFileSync('LICENSE'), 'hosting.md': readFileSync('docs/hosting.md') }),
);
console.log(`Wrote ${name}. Put its locum folder on any HTTPS server.`);
