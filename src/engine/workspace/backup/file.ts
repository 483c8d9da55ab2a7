import * as v from 'valibot';
import { NewerData } from '../../../storage/collection';
import { FORMAT } from '../../../storage/collections';
import { migrated } from '../../../storage/migrate';
import type { Put } from '../../../storage/store';

/**
 * The first line of a backup. Each further line is `[parent, collection, id, value]`, with the row's version last if
 * that is above 1. The root's rows come first.
 */
export interface Header {
  format: 'locum-backup';
  version: number;
  what: 'Workspace backup' | 'Study';
  /** Whether it may be restored only behind a passphrase. */
  private: boolean;
  parents: string[];
}

export const lineOf = ({ put: { parent, collection, id }, json, version }: Put): string =>
  `${JSON.stringify([parent, collection, id]).slice(0, -1)},${json}${version > 1 ? `,${version}` : ''}]`;

const NOT_A_BACKUP = 'This file is not a Locum backup, or it is damaged.';
const NEWER = 'A newer Locum made this file, so nothing was restored. Update Locum, and try again.';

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
  if (header.version > FORMAT) throw new Error(NEWER);
  if (!Array.isArray(header.parents)) throw new Error(NOT_A_BACKUP);
  return header;
}

const Line = v.tuple([
  v.string(),
  v.string(),
  v.string(),
  v.unknown(),
  v.optional(v.pipe(v.number(), v.minValue(1)), 1),
]);

/** Migrated, as a stored row would be. */
export function rowIn(line: string): Put {
  try {
    const [parent, collection, id, value, version] = v.parse(Line, parse(line));
    return migrated({ put: { parent, collection, id }, json: JSON.stringify(value), version });
  } catch (cause) {
    throw new Error(cause instanceof NewerData ? NEWER : NOT_A_BACKUP, { cause });
  }
}
