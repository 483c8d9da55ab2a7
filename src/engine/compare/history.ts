import { gradedAlike, graderModel } from '../../domain/analysis/like-for-like';
import type { CaseKind } from '../../domain/case';
import type { Run } from '../../domain/run';
import { count } from '../../domain/words';
import type { Track } from '../../presentation/history';
import { grouped } from '../../stats/grouped';
import { get as getSet } from '../cases/store';
import { figuresOfRun } from '../runs/read';
import { allRuns } from '../runs/store';

/** A case set's finished runs, oldest first. A line joins only runs of one model that are like for like. */
export async function history(setId: string, kind: CaseKind): Promise<Track[]> {
  const { versions } = await getSet(setId);
  const points = [];
  for (const run of (await allRuns())
    .filter((each) => each.setId === setId)
    .sort((a, b) => a.createdAt - b.createdAt)) {
    const score = (await figuresOfRun(run)).kinds.find((each) => each.kind === kind)?.score;
    if (score && run.state === 'finished') points.push({ run, score });
  }
  const runs = points.map(({ run }) => run);
  const gradings = [...new Set(runs.map((run) => runs.find((other) => gradedAlike(run, other, kind))!))];
  const notes: ((run: Run) => string)[] = [
    (run) => {
      const index = gradings.findIndex((other) => gradedAlike(run, other, kind));
      const isNamed = new Set(gradings.map(graderModel)).size === gradings.length;
      return `graded by ${graderModel(run)}${isNamed ? '' : `, set-up ${index + 1}`}`;
    },
    ({ versionId }) => `version ${versions.find(({ id }) => id === versionId)?.number}`,
    ({ positions }) => count(positions.length, 'case'),
  ];
  const telling = notes.filter((note) => new Set(runs.map(note)).size > 1);
  const labelOf = (run: Run): string => [run.label, ...telling.map((note) => note(run))].join(', ');
  return [...grouped(points, ({ run }) => labelOf(run))].map(([label, own]) => ({
    label,
    runs: own.map(({ run: { id, createdAt }, score }) => ({ id, createdAt, score })),
  }));
}
