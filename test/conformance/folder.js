import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Paths and contents in the folder given to `npm run conformance`. */
export const pathOf = (name) => join(process.env.LOCUM_REFERENCE, name);
export const jsonOf = (name) => JSON.parse(readFileSync(pathOf(name), 'utf8'));
export const fileOf = (name) => new File([readFileSync(pathOf(name))], basename(name));
