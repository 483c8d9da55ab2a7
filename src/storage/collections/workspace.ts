import * as v from 'valibot';
import type { LedgerEntry } from '../../domain/ledger';
import type { Approval } from '../../domain/privacy';
import { Collection } from '../collection';
import { number, role, text } from './schemas';

export const ledger = new Collection<LedgerEntry>({
  name: 'ledger',
  schema: v.object({
    id: text,
    at: number,
    kind: v.picklist([
      'sent',
      'test',
      'batch',
      'export',
      'approved',
      'withdrawn',
      'download',
      'restore',
      'purge',
    ]),
  }),
  backup: 'travels',
});

// The rest are decisions and notes that hold for this computer alone.

export const approvals = new Collection<Approval>({
  name: 'approvals',
  schema: v.object({ id: text, setId: text, destination: text, roles: v.array(role), at: number }),
  backup: 'stays-here',
});

export const settings = new Collection<number>({ name: 'settings', schema: number, backup: 'stays-here' });

/** When the last backup was made, and the first change since. */
export const backups = new Collection<number>({ name: 'backups', schema: number, backup: 'stays-here' });

/** What tells one command line from another. */
export interface Signatures {
  signature: string;
  /** The same, but for the models' connections and settings. */
  outline?: string;
}

/** By group: the command that started it. */
export const commands = new Collection<Signatures & { group: string }>({
  name: 'commands',
  schema: v.object({ signature: text, group: text }),
  backup: 'stays-here',
});

/** The parents of a staged write that is not complete. */
export const unfinished = new Collection<string>({ name: 'unfinished', schema: text, backup: 'stays-here' });
