import { chunk } from 'simple-statistics';
import type { Case } from '../../domain/case';
import { type Attempt, blankAttempt, type Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { derived } from '../../storage/collections/runs';
import { type Change, storeEvents, write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { markOf } from './mark';
import { activeGroups, attemptId, attempts, putAttempt } from './store';

const BUILD = import.meta.env.BUILD;
const RUNS_IN_MEMORY = 8;
const PAGE = 500;

const held = new Map<string, { group: string; marks: Promise<Map<string, Mark>> }>();
const revisions = new Map<string, number>();
storeEvents.addEventListener('switch', () => held.clear());

/** Something computed from a run's facts, stored until they or the build change, so that a large run opens at once. */
export async function remembered<T>(run: Run, name: string, compute: () => Promise<T>): Promise<T> {
  const revision = revisions.get(run.id);
  const stored = await derived.get(run.id, name);
  if (stored && stored.build === BUILD) return stored.value as T;
  const value = await compute();
  if (revision === revisions.get(run.id) && !activeGroups.has(run.group)) {
    // It can be computed again, so a full disk must not keep the results from opening.
    write([derived.put(run.id, name, { build: BUILD, value })]).catch(() => undefined);
  }
  return value;
}

async function derive(run: Run): Promise<Mark[]> {
  const found = new Map<string, Mark>();
  const mark = (page: Attempt[]): Promise<unknown> =>
    Promise.all(
      page.map(async (attempt) =>
        found.set(attemptId(attempt), markOf(await caseAt(run.versionId, attempt.position), attempt, run)),
      ),
    );
  for await (const page of attempts.pages(run.id)) await mark(page);

  // Imported answers may have more tries at one case than at another.
  const owed = run.candidate ? run.repeats : 1;
  const triesAt = (position: number, count: number): Attempt[] =>
    Array.from({ length: count }, (_, repeat) => blankAttempt(position, repeat));
  const blanks = run.positions
    .toSorted((a, b) => a - b)
    .flatMap((position) => triesAt(position, owed))
    .filter((blank) => !found.has(attemptId(blank)));
  for (const page of chunk(blanks, PAGE)) await mark(page);

  return run.positions.flatMap((position, turn) =>
    triesAt(position, run.repeats)
      .flatMap((each) => found.get(attemptId(each)) ?? [])
      .map((each) => (run.stopped && turn >= run.stopped.after ? { ...each, extra: true } : each)),
  );
}

function hold(run: Run): Promise<Map<string, Mark>> {
  const marks =
    held.get(run.id)?.marks ??
    remembered(run, 'marks', () => derive(run)).then(
      (all) => new Map(all.map((mark) => [attemptId(mark), mark])),
    );
  marks.catch(() => held.delete(run.id));
  held.delete(run.id);
  held.set(run.id, { group: run.group, marks });
  const idle = [...held].filter(([, { group }]) => !activeGroups.has(group));
  for (const [id] of idle.slice(0, -RUNS_IN_MEMORY)) held.delete(id);
  return marks;
}

/** One mark for each try at each case, in the run's order. */
export const marksOf = async (run: Run): Promise<Mark[]> => [...(await hold(run)).values()];

/** Stores what `marksOf` holds in memory, so that the run opens at once next time. */
export const storeMarks = (run: Run): Promise<unknown> => remembered(run, 'marks', () => marksOf(run));

function dropDerived(run: Run): Change {
  revisions.set(run.id, (revisions.get(run.id) ?? 0) + 1);
  return derived.remove(run.id);
}

/** Writes changes that alter a run's marks in any way, such as a purge. They are then derived anew. */
export async function writeAndRemark(runs: Run[], changes: Change[]): Promise<void> {
  await write([...changes, ...runs.map(dropDerived)]);
  for (const run of runs) {
    held.delete(run.id);
    dropDerived(run);
  }
}

/** The way to store answers and verdicts, which keeps the marks in step. `also` lands in the same transaction. */
export async function saveAttempts(run: Run, changed: [Case, Attempt][], also: Change[] = []): Promise<void> {
  const marks = await hold(run);
  const fresh = changed.map(([item, attempt]) => markOf(item, attempt, run));
  await write([dropDerived(run), ...changed.map(([, attempt]) => putAttempt(run, attempt)), ...also]);
  for (const mark of fresh) marks.set(attemptId(mark), { ...mark, extra: marks.get(attemptId(mark))?.extra });
  dropDerived(run);
}
