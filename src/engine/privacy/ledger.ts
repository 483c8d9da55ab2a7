import type { CaseSet } from '../../domain/case';
import { type Export, LEDGER_COLUMNS, type LedgerEntry, ledgerRow } from '../../domain/ledger';
import { QUICK_SET } from '../../domain/privacy';
import { ledger as entries } from '../../storage/collections/workspace';
import { ROOT, write } from '../../storage/store';
import { caseSets, unsavedSets } from '../cases/store';

export { entries };

const FLUSH_MS = 1000;

const unwritten = new Set<LedgerEntry>();
let timer: ReturnType<typeof setTimeout> | undefined;

type Details = Omit<LedgerEntry, 'id' | 'at' | 'set'>;

export const newEntry = (details: Details, set?: CaseSet): LedgerEntry => ({
  ...details,
  id: crypto.randomUUID(),
  at: Date.now(),
  set: set && { id: set.id, name: set.name, private: set.private },
});

/** Never throws: what a full disk refuses goes out with the next flush, so that a backup can still be made. */
export async function flushLedger(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const batch = [...unwritten];
  if (batch.length === 0) return;
  unwritten.clear();
  await write(batch.map((entry) => entries.put(ROOT, entry.id, entry))).catch(() => {
    for (const entry of batch) unwritten.add(entry);
  });
}

/** Stores a new or changed entry within a second. */
export function note(entry: LedgerEntry): void {
  unwritten.add(entry);
  timer ??= setTimeout(flushLedger, FLUSH_MS);
}

export function record(entry: LedgerEntry): Promise<void> {
  note(entry);
  return flushLedger();
}

export const setById = async (id: string): Promise<CaseSet | undefined> =>
  id === QUICK_SET.id ? QUICK_SET : ((await caseSets.get(ROOT, id)) ?? unsavedSets.get(ROOT, id));

export async function recordExport({ what, setId, cases }: Export, bytes?: number): Promise<void> {
  await record(newEntry({ kind: 'export', what, cases, bytes }, setId ? await setById(setId) : undefined));
}

export const recordDownload = (origin: string, model: string): Promise<void> =>
  record(newEntry({ kind: 'download', destination: origin, model }));

/** Newest first. */
export async function ledgerOf(setId?: string): Promise<LedgerEntry[]> {
  const pending = [...unwritten];
  const all = new Map([...(await entries.all(ROOT)), ...pending].map((entry) => [entry.id, entry]));
  return [...all.values()].filter(({ set }) => !setId || set?.id === setId).sort((a, b) => b.at - a.at);
}

export async function ledgerPage(
  offset: number,
  size: number,
): Promise<{ total: number; page: LedgerEntry[] }> {
  const all = await ledgerOf();
  return { total: all.length, page: all.slice(offset, offset + size) };
}

export async function ledgerFile(): Promise<Blob> {
  const { writeCsv } = await import('../../formats/writers/tables');
  const counts = ['requests', 'characters', 'cases', 'bytes'] as const;
  const headers = ['From (UTC)', 'Until (UTC)', ...LEDGER_COLUMNS.slice(1, -1), ...counts];
  const rows = (await ledgerOf()).map((entry) => [
    ...[entry.at, entry.until ?? entry.at].map((time) => new Date(time).toISOString()),
    ...ledgerRow(entry).slice(1, -1),
    ...counts.map((name) => entry[name]),
  ]);
  return writeCsv({ name: 'Ledger', columns: headers.map((header) => ({ header })), rows });
}
