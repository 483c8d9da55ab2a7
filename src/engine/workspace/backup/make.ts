import { FORMAT, travels } from '../../../storage/collections';
import { unfinished } from '../../../storage/collections/workspace';
import { inTurn, parents, type Put, ROOT, rowPages } from '../../../storage/store';
import { caseSets } from '../../cases/store';
import { runs } from '../../runs/store';
import { entries, flushLedger } from '../../privacy/ledger';
import { state } from '../state';
import { type Header, lineOf } from './file';
import { noteBackup } from './reminder';

interface Contents {
  header: Header;
  root: Put[];
}

/** The root as it stands between two writes, and the parents that it reaches. */
async function workspace(): Promise<Contents> {
  const root: Put[] = [];
  for await (const page of rowPages(ROOT)) root.push(...page);
  const staged = root.filter(({ put }) => put.collection === unfinished.name).map(({ put }) => put.id);
  return {
    header: {
      ...{ format: 'locum-backup', version: FORMAT, what: 'Workspace backup', private: state() !== 'open' },
      parents: (await parents()).filter((parent) => !staged.includes(parent)),
    },
    root: root.filter(({ put }) => travels(put.collection)),
  };
}

/** One case set, its runs, and whatever names them. The ledger is this computer's own, and stays. */
async function study(setId: string): Promise<Contents> {
  const { header, root } = await workspace();
  const set = await caseSets.get(ROOT, setId);
  if (!set) throw new Error('This case set no longer exists.');
  const own = [set, ...set.versions, ...(await runs.all(ROOT)).filter((run) => run.setId === setId)];
  const names = (text: string): boolean => own.some(({ id }) => text.includes(id));
  const belongs = ({ put: { collection, id }, json }: Put): boolean => {
    if (collection === caseSets.name || collection === runs.name) return names(id);
    return collection !== entries.name && (names(id) || names(json));
  };
  const rows = root.filter(belongs);
  const isReached = (parent: string): boolean => names(parent) || rows.some(({ put }) => put.id === parent);
  return { header: { ...header, what: 'Study', parents: header.parents.filter(isReached) }, root: rows };
}

async function* linesOf({ header, root }: Contents): AsyncGenerator<string> {
  yield JSON.stringify(header);
  yield* root.map(lineOf);
  for (const parent of header.parents) {
    for await (const page of rowPages(parent))
      yield* page.filter(({ put }) => travels(put.collection)).map(lineOf);
  }
}

/** The whole workspace, or with a case set's id that study alone, as one encrypted file. */
export async function backup(passphrase: string, setId?: string): Promise<Blob> {
  const { encryptLines } = await import('../../../storage/age-file');
  await flushLedger();
  const begunAt = Date.now();
  const contents = await inTurn(() => (setId ? study(setId) : workspace()));
  const file = await encryptLines(linesOf(contents), passphrase);
  if (!setId) await noteBackup(begunAt);
  return file;
}
