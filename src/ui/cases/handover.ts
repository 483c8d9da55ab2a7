import { go } from '../state/route.svelte';

/** What one screen leaves for the next, since an address may not hold it. */
export const handover: {
  files?: File[];
  deleted?: { key: string; id: string; versions: number };
} = {};

export function take<Name extends keyof typeof handover>(name: Name): (typeof handover)[Name] {
  const value = handover[name];
  delete handover[name];
  return value;
}

export function startImport(files: File[], into?: string): void {
  handover.files = files;
  go('/cases/import', { into });
}
