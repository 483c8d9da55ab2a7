import { destinationName, type Role } from './privacy';
import { count, dateTime } from './words';

/** One thing that happened to the data: counts and names, never content. */
export interface LedgerEntry {
  id: string;
  kind: 'sent' | 'test' | 'batch' | 'export' | 'approved' | 'withdrawn' | 'download' | 'restore' | 'purge';
  at: number;
  /** The time of the last request. */
  until?: number;
  set?: { id: string; name: string; private: boolean };
  /** Absent for a model on this device. */
  destination?: string;
  model?: string;
  roles?: Role[];
  /** What a saved or restored file was. */
  what?: string;
  /** Every attempt counts, whether or not it arrived. */
  requests?: number;
  characters?: number;
  cases?: number;
  bytes?: number;
}

/** What the ledger is told of a file that leaves the app. */
export interface Export {
  /** A fixed phrase, such as “Run results”. */
  what: string;
  setId?: string;
  cases?: number;
}

export function size(bytes: number): string {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  if (step === 0) return count(bytes, 'byte');
  return `${Number((bytes / 1000 ** step).toPrecision(3))} ${['kB', 'MB', 'GB'][step - 1]}`;
}

function eventOf({ kind, model, roles = [], what }: LedgerEntry): string {
  const role = roles.join(' and ');
  return {
    sent: `Sent to ${model}, as ${role}`,
    test: `Connection test of ${model || 'a server'}`,
    batch: `Batch file for ${model}, as ${role}`,
    export: `Exported: ${what}`,
    approved: `Approved as ${role}`,
    withdrawn: 'Approval withdrawn',
    download: `Downloaded ${model}`,
    restore: `Restored: ${what}`,
    purge: 'Case purged',
  }[kind];
}

function placeOf({ kind, destination }: LedgerEntry): string {
  if (destination) return destinationName(destination);
  return kind === 'export' || kind === 'batch' ? 'A file' : 'This device';
}

function amountOf({ requests, characters, cases, bytes }: LedgerEntry): string {
  const parts = [
    requests && count(requests, 'request'),
    characters && count(characters, 'character'),
    cases && count(cases, 'case'),
    bytes && size(bytes),
  ];
  return parts.filter(Boolean).join(', ');
}

export const LEDGER_COLUMNS = ['When', 'What', 'Case set', 'Where', 'How much'];

export function ledgerRow(entry: LedgerEntry): string[] {
  const { at, until = at, set } = entry;
  return [
    [...new Set([dateTime(at), dateTime(until)])].join(' to '),
    eventOf(entry),
    set ? `${set.name} (${set.private ? 'private' : 'public'})` : '',
    placeOf(entry),
    amountOf(entry),
  ];
}
