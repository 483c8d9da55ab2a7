import type { Run, RunSpec } from '../../domain/run';
import { dateTime, number } from '../../domain/words';
import { commands, type Signatures } from '../../storage/collections/workspace';
import { type Change, ROOT } from '../../storage/store';
import { sha256 } from '../hash';
import { marksOf } from '../runs/marks';
import { allRuns } from '../runs/store';

export async function signaturesOf(
  setId: string,
  { spendingCap, ...work }: Omit<RunSpec, 'setId'>,
  answers: unknown,
): Promise<Signatures> {
  const hash = (spec: object): Promise<string> => sha256(JSON.stringify([setId, spec, answers]));
  const { candidates, graders } = work;
  return {
    signature: await hash(work),
    outline: await hash({ ...work, candidates: candidates.length, graders: graders.length }),
  };
}

export const putCommand = (group: string, signatures: Signatures): Change =>
  commands.put(ROOT, group, { ...signatures, group });

/** A group that a command started. */
export interface Earlier extends Signatures {
  runs: [Run, ...Run[]];
  total: number;
  pending: number;
  failed: number;
}

async function standing(runs: Run[], command: Signatures): Promise<Earlier> {
  const open = runs.filter(({ state }) => state !== 'cancelled');
  const marks = (await Promise.all(open.map(marksOf))).flat();
  const having = (flag: 'pending' | 'failed'): number => marks.filter((mark) => mark[flag]).length;
  const counts = { total: marks.length, pending: having('pending'), failed: having('failed') };
  return { ...command, ...counts, runs: runs as Earlier['runs'] };
}

/** The groups of the commands that pass a test, newest first. */
async function* earlierOnes(test: (command: Signatures) => boolean): AsyncGenerator<Earlier> {
  const known = new Map((await commands.all(ROOT)).filter(test).map((each) => [each.group, each]));
  for (const [group, runs] of Map.groupBy(await allRuns(), (run) => run.group)) {
    if (known.has(group)) yield await standing(runs, known.get(group)!);
  }
}

export async function newest(test: (command: Signatures) => boolean): Promise<Earlier | undefined> {
  return (await earlierOnes(test).next()).value;
}

export const isUnfinished = ({ runs, failed }: Earlier): boolean =>
  failed > 0 || runs.some(({ state }) => state === 'paused');

/** Of the unfinished groups that differ in their models at most, the one that has cost most work. */
export async function furthest({ outline }: Signatures): Promise<Earlier | undefined> {
  const done = ({ total, pending, failed }: Earlier): number => total - pending - failed;
  let best: Earlier | undefined;
  for await (const each of earlierOnes((command) => command.outline === outline)) {
    if (isUnfinished(each) && (!best || done(each) > done(best))) best = each;
  }
  return best;
}

/** Why the profile's last run is not gone on with, if it is unfinished. */
export async function abandoned(setId: string, now: Signatures): Promise<string[]> {
  const last = await newest(() => true);
  if (!last || !isUnfinished(last) || last.signature === now.signature) return [];
  const { runs, total, pending, failed } = last;
  const why =
    runs[0].setId !== setId
      ? 'the cases have changed. Give the earlier file to resume it'
      : last.outline === now.outline
        ? 'its models were set up otherwise. To go on with it on these, stop and add --mend'
        : 'its flags or answers were different. Give the earlier ones to resume it';
  const done = `${number(total - pending - failed)} of ${number(total)} done`;
  return [
    `Starting anew. The unfinished run of ${dateTime(runs[0].createdAt)} (${done}) is left as it is, because ${why}.`,
  ];
}
