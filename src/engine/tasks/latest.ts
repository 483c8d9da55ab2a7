import type { Run } from '../../domain/run';
import { grouped } from '../../stats/grouped';
import { figuresOfRun } from '../runs/read';
import { allRuns } from '../runs/store';

/** For each model on each case set, its newest run that has scored anything. */
export async function latestRuns(test: (run: Run) => boolean): Promise<Run[]> {
  const latest: Run[] = [];
  const wanted = (await allRuns()).filter(test);
  for (const runs of grouped(wanted, ({ setId, label }) => `${setId} ${label}`).values()) {
    for (const run of runs) {
      if ((await figuresOfRun(run)).scored === 0) continue;
      latest.push(run);
      break;
    }
  }
  return latest;
}
