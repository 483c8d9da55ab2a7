import type { CaseSet } from '../../../domain/case';
import type { Model } from '../../../domain/model';
import type { Attempt, Run, Verdict } from '../../../domain/run';

function mergeSets(ours: CaseSet, theirs: CaseSet): CaseSet {
  const added = theirs.versions.filter(({ id }) => !ours.versions.some((version) => version.id === id));
  const versions = [...ours.versions];
  for (const version of added) {
    const isTaken = versions.some(({ number }) => number === version.number);
    const next = Math.max(...versions.map(({ number }) => number)) + 1;
    versions.push(isTaken ? { ...version, number: next } : version);
  }
  return {
    ...ours,
    private: ours.private || theirs.private,
    versions: versions.sort((a, b) => a.number - b.number),
  };
}

const mergeRuns = (ours: Run, theirs: Run): Run =>
  theirs.state === 'finished' && ours.state !== 'finished'
    ? {
        ...ours,
        state: 'finished',
        cause: undefined,
        stopped: theirs.stopped,
        // The models may have been mended there, and their replies come with the backup.
        ...{ candidate: theirs.candidate, graders: theirs.graders, changes: theirs.changes },
        versionsSeen: theirs.versionsSeen,
      }
    : ours;

const corrections = (verdict: Verdict): number => (verdict.replaces ? corrections(verdict.replaces) + 1 : 0);

function mergeAttempts(ours: Attempt, theirs: Attempt): Attempt {
  if (!ours.answer) return theirs.answer ? theirs : ours;
  // Verdicts belong to the answer that they were given on.
  if (ours.answer.text !== theirs.answer?.text) return ours;
  const verdicts = { ...ours.verdicts };
  for (const [index, verdict] of Object.entries(theirs.verdicts)) {
    const own = verdicts[Number(index)];
    if (!own || corrections(verdict) > corrections(own)) verdicts[Number(index)] = verdict;
  }
  const isFuller = Object.keys(theirs.verdicts).length > Object.keys(ours.verdicts).length;
  return {
    ...ours,
    verdicts,
    quickVerdicts: ours.quickVerdicts ?? theirs.quickVerdicts,
    ratings: (ours.ratings ?? theirs.ratings) && { ...theirs.ratings, ...ours.ratings },
    ...(isFuller && { gaps: theirs.gaps, graderUsage: theirs.graderUsage }),
  };
}

/** A list that is only ever added to. */
const longer = (ours: unknown[], theirs: unknown[]): unknown[] =>
  JSON.stringify(theirs.slice(0, ours.length)) === JSON.stringify(ours) ? theirs : ours;

const MERGES: Record<string, (ours: never, theirs: never) => unknown> = {
  'case-sets': mergeSets,
  runs: mergeRuns,
  attempts: mergeAttempts,
  plans: longer,
};

/** A row that both sides have. Unless the other adds to it, ours stands. */
export function mergeRow(collection: string, ours: string, theirs: string): string {
  if (ours === theirs || !Object.hasOwn(MERGES, collection)) return ours;
  return JSON.stringify(MERGES[collection]!(JSON.parse(ours) as never, JSON.parse(theirs) as never));
}

export interface Catalogue {
  sets: CaseSet[];
  runs: Run[];
  models: Model[];
}

/** Our id for each thing of theirs that is here under another, as when both sides imported the same file. */
export function twinsOf(ours: Catalogue, theirs: Catalogue): Map<string, string> {
  const twins = new Map<string, string>();
  function pair<T extends { id: string }>(own: T[], other: T[], keyOf: (thing: T) => unknown): void {
    const free = own.filter(({ id }) => !other.some((thing) => thing.id === id));
    for (const thing of other.filter(({ id }) => !own.some((each) => each.id === id))) {
      const key = JSON.stringify(keyOf(thing));
      const at = free.findIndex((each) => JSON.stringify(keyOf(each)) === key);
      if (at >= 0) twins.set(thing.id, free.splice(at, 1)[0]!.id);
    }
  }

  pair(ours.models, theirs.models, ({ label, connection, settings }) => [label, connection, settings]);
  pair(ours.sets, theirs.sets, (set) => [set.name, set.private, set.versions[0]!.fingerprint]);
  for (const set of theirs.sets) {
    const own = ours.sets.find(({ id }) => id === (twins.get(set.id) ?? set.id));
    if (!own) continue;
    pair(own.versions, set.versions, ({ fingerprint }) => fingerprint);
    if (set.benchmark !== 'example') continue;
    // Only the example's answers are known to be the same wherever it is opened.
    const shipped = (runs: Run[], { versions }: CaseSet): Run[] =>
      runs.filter((run) => run.versionId === versions[0]!.id && run.importedGrader && !run.regradeOf);
    pair(shipped(ours.runs, own), shipped(theirs.runs, set), (run) => [run.label, run.importedGrader]);
  }
  return twins;
}
