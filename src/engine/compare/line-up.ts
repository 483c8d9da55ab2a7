import { graderModel } from '../../domain/analysis/like-for-like';
import type { CaseKind } from '../../domain/case';
import { identityOf } from '../../domain/identity';
import type { Figures } from '../../domain/figures';
import { graderName, type Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { date, dateTime } from '../../domain/words';
import { kindsIn, testsGraders } from '../../findings/comparison';
import type { Entrant } from '../../stats/comparison';
import { chancesOf } from '../../stats/sequential';
import { casesOf } from '../cases/store';
import { sha256 } from '../hash';
import { marksOf, remembered } from '../runs/marks';
import { figuresOfRun } from '../runs/read';
import { allRuns, getRun } from '../runs/store';

export interface Lined extends Entrant {
  run: Run;
  figures: Figures;
  /** The run that first held these answers. */
  source: string;
  /** Where a case of the line-up is in this run's own version. */
  own(position: number): number;
}

export interface LineUp {
  kind: CaseKind;
  entrants: Lined[];
}

/** A case is the same in another version or set if it asks and is scored the same, whatever its id and tags. */
function caseKeys(run: Run): Promise<string[]> {
  return remembered(run, 'case-keys', async () => {
    const seen = new Map<string, number>();
    const keys: string[] = [];
    for (const { id, tags, ...content } of await casesOf(run.versionId)) {
      const hash = await sha256(identityOf(content));
      seen.set(hash, (seen.get(hash) ?? 0) + 1);
      keys.push(`${hash}-${seen.get(hash)}`);
    }
    return keys;
  });
}

/** Gives each case a number that is the same in every run. */
async function renumbered(
  run: Run,
  marks: Mark[],
  numbers: Map<string, number>,
): Promise<Pick<Lined, 'marks' | 'own'>> {
  const common = (await caseKeys(run)).map(
    (key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1,
  );
  const own = new Map(common.map((number, position) => [number, position]));
  return {
    marks: marks.map((mark) => ({ ...mark, position: common[mark.position]! })),
    own: (position) => own.get(position)!,
  };
}

/** Each run's label, with as little added as tells it from the others. */
export function distinctLabels(runs: Run[]): string[] {
  const additions: ((run: Run, index: number) => string)[] = [
    (run) => `graded by ${graderModel(run)}`,
    ({ createdAt }) => date(createdAt),
    ({ createdAt }) => dateTime(createdAt),
    (_, index) => `run ${index + 1}`,
  ];
  return runs.map((run) => {
    const namesakes = runs.filter(({ label }) => label === run.label);
    if (namesakes.length === 1) return run.label;
    const addition = additions.find((each) => new Set(namesakes.map(each)).size === namesakes.length)!;
    return `${run.label} (${addition(run, namesakes.indexOf(run))})`;
  });
}

const namedByGrader = (run: Run): Run => ({ ...run, label: graderName(run) ?? run.label });

export function sourceOf({ id, regradeOf }: Run, all: Run[]): string {
  const parent = all.find((run) => run.id === regradeOf);
  return parent ? sourceOf(parent, all) : (regradeOf ?? id);
}

/** Grading the answers again does not undo the choice of when to stop collecting them. */
function stoppingOf(run: Run, all: Run[]): Entrant['stopping'] {
  if (!run.stopEarly) {
    const parent = all.find(({ id }) => id === run.regradeOf);
    return parent && stoppingOf(parent, all);
  }
  const size = Math.max(2, all.filter(({ group }) => group === run.group).length);

  return { group: run.group, chances: chancesOf(run.stopped?.of ?? run.positions.length, size) };
}

/** Runs under distinct labels, with their cases numbered alike. `marksIn` gives a run's marks. */
export async function entrantsOf(ids: string[], marksIn = marksOf): Promise<Lined[]> {
  const runs = await Promise.all([...new Set(ids)].map(getRun));
  const all = await allRuns();
  const figured = await Promise.all(runs.map(async (run) => ({ figures: await figuresOfRun(run) })));
  // Where the cases carry physicians' labels, each run is named after the grader that it tests.
  const labels = distinctLabels(testsGraders(figured) ? runs.map(namedByGrader) : runs);
  const isOneVersion = runs.every(({ versionId }) => versionId === runs[0]!.versionId);
  const numbers = new Map<string, number>();
  const entrants: Lined[] = [];
  for (const [index, run] of runs.entries()) {
    const marks = await marksIn(run);
    entrants.push({
      ...{ id: run.id, label: labels[index]!, run, seed: run.seed, ...figured[index]! },
      source: sourceOf(run, all),
      stopping: stoppingOf(run, all),
      ...(isOneVersion ? { marks, own: (position) => position } : await renumbered(run, marks, numbers)),
    });
  }
  return entrants;
}

/** The runs' marks on one kind of case, by default the commonest: unlike scores share no figure. */
export async function lineUp(ids: string[], wanted?: CaseKind): Promise<LineUp> {
  const entrants = await entrantsOf(ids);
  const kinds = kindsIn(entrants);
  const kind = wanted && kinds.includes(wanted) ? wanted : (kinds[0] ?? 'rubric');
  for (const entrant of entrants) entrant.marks = entrant.marks.filter((mark) => mark.kind === kind);
  return { kind, entrants };
}
