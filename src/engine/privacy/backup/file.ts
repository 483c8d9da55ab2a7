import { FORMAT } from '../../../storage/database';
import type { Put } from '../../../storage/store';

/** The first line of a backup. Each further line is `[parent, collection, id, value]`, the root's rows first. */
export interface Header {
  format: 'locum-backup';
  version: number;
  what: 'Workspace backup' | 'Study';
  /** Whether it may be restored only behind a passphrase. */
  private: boolean;
  parents: string[];
}

/** Secrets, decisions that hold for this computer alone, and what can be worked out again. */
const STAYS_HERE = new Set(['keys', 'approvals', 'settings', 'backups', 'commands', 'derived', 'unfinished']);

export const travels = (collection: string): boolean => !STAYS_HERE.has(collection);

export const lineOf = ({ put: { parent, collection, id }, json }: Put): string =>
  `${JSON.stringify([parent, collection, id]).slice(0, -1)},${json}]`;

const NOT_A_BACKUP = 'This file is not a Locum backup, or it is damaged.';

function parse(line: string) {
  try {
    return JSON.parse(line);
  } catch (cause) {
    throw new Error(NOT_A_BACKUP, { cause });
  }
}

export function headerIn(line = ''): Header {
  const header = parse(line);
  if (/^locum-review-/.test(header?.format))
    throw new Error('This file belongs to a review. Open it under Review.');
  if (header?.format !== 'locum-backup') throw new Error(NOT_A_BACKUP);
  if (header.version > FORMAT) {
    throw new Error('A newer Locum made this file, so nothing was restored. Update Locum, and try again.');
  }
  if (!Array.isArray(header.parents)) throw new Error(NOT_A_BACKUP);
  return header;
}

export function rowIn(line: string): Put {
  const row = parse(line);
  if (row?.length !== 4 || row.slice(0, 3).some((part: unknown) => typeof part !== 'string')) {
    throw new Error(NOT_A_BACKUP);
  }
  const [parent, collection, id, value] = row;
  return { put: { parent, collection, id }, json: JSON.stringify(value) };
}
