import type { CaseSet } from '../../../domain/case';
import type { Model } from '../../../domain/model';
import type { Run } from '../../../domain/run';
import { collectionNamed } from '../../../storage/collections';

/** A row that both sides have, each migrated. Unless the other adds to it, ours stands. */
export function mergeRow(collection: string, ours: string, theirs: string): string {
  const { definition } = collectionNamed(collection);
  if (ours === theirs || !definition.merge) return ours;
  return JSON.stringify(definition.merge(JSON.parse(ours), JSON.parse(theirs)));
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
