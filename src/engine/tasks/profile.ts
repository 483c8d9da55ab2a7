import type { CaseKind } from '../../domain/case';
import type { Estimate } from '../../domain/scorer';
import { KINDS } from '../../domain/task';
import { grouped } from '../../stats/grouped';
import { list as allSets } from '../cases/store';
import { figuresOfRun } from '../runs/read';
import { latestRuns } from './latest';
import { probeSetIds } from './probes';
import { figuresByTask } from './results';

export interface Profile {
  /** Each model by one of its runs, as an address may not hold its name. */
  models: { runId: string; label: string }[];
  label?: string;
  rows: { runId: string; name: string; kind: CaseKind; estimate: Estimate; unscored: number }[];
}

/** One model's newest result on each case set, task by task. The model is that of the given run. */
export async function profile(runId?: string): Promise<Profile> {
  const sets = await allSets();
  const probes = await probeSetIds(sets);
  const byModel = grouped(await latestRuns(({ setId }) => !probes.has(setId)), ({ label }) => label);
  const all = [...byModel.values()];
  const runs = all.find((own) => own.some(({ id }) => id === runId)) ?? all[0] ?? [];
  const rows: Profile['rows'] = [];
  for (const run of runs) {
    const { name } = sets.find(({ id }) => id === run.setId)!;
    const { kinds } = await figuresOfRun(run);
    for (const whole of kinds.filter(({ testsGrader }) => !testsGrader)) {
      const { kind, cases, scored } = whole;
      const tasks = kind === 'rubric' ? [] : await figuresByTask(run, kind);
      const parts = tasks.length > 0 ? tasks : [[kinds.length > 1 ? KINDS[kind].name : '', whole] as const];
      for (const [index, [part, { score }]] of parts.entries()) {
        const unscored = index === 0 ? cases - scored : 0;
        if (score)
          rows.push({
            runId: run.id,
            name: part ? `${name}: ${part}` : name,
            kind,
            estimate: score,
            unscored,
          });
      }
    }
  }
  return { models: all.map(([run]) => ({ runId: run!.id, label: run!.label })), label: runs[0]?.label, rows };
}
