import * as findings from '../findings';
import { findingsJson, type Outcome } from '../../reports/json';
import { unsavedCause } from '../runs/control';
import { marksOf } from '../runs/marks';
import { runsOfGroup } from '../runs/store';

/** What `locum run` prints. */
export async function outcome(group: string, hasPlan: boolean): Promise<Outcome> {
  const runs = await runsOfGroup(group);
  const found = await findings.of(runs.map(({ id }) => id));
  const stopped = runs.filter(({ state, batch }) => state !== 'finished' && !batch);
  const causes = stopped.map(({ cause }) => unsavedCause(group) ?? cause ?? 'The run was stopped.');
  return {
    ...findingsJson(found, await Promise.all(runs.map(marksOf)), hasPlan),
    unfinished: [...new Set(causes)].join('\n') || undefined,
  };
}
