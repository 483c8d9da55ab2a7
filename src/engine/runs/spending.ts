import type { Run } from '../../domain/run';
import { spending } from '../../storage/collections/runs';
import type { Change } from '../../storage/store';
import { recipientsOf } from './calls';
import { spentOn } from './figures';
import { marksOf } from './marks';

const ROW = 'group';

export const putSpent = (group: Run[], dollars: number | undefined): Change[] =>
  dollars ? group.map(({ id }) => spending.put(id, ROW, dollars)) : [];

/** What a group has spent; undefined where no price is known. */
export async function spentBy(group: Run[]): Promise<number | undefined> {
  const own = await Promise.all(group.map(async (run) => spentOn(await marksOf(run), run)));
  const kept = await Promise.all(group.map(({ id }) => spending.get(id, ROW)));
  if ([...own, ...kept].every((dollars) => dollars === undefined)) return undefined;
  const sum = own.reduce((total: number, dollars) => total + (dollars ?? 0), 0);
  return Math.max(sum, ...kept.map((dollars) => dollars ?? 0));
}

/** Throws unless these runs' cap, if they have one, can be kept. */
export function checkCap(runs: Run[]): void {
  const cap = runs[0]?.spendingCap;
  if (cap === undefined) return;
  if (!(cap > 0 && cap < Infinity))
    throw new Error(
      'A spending cap must be a number above zero, such as 5 or 0.50. Leave it empty for no cap.',
    );
  const [unpriced] =
    runs.flatMap(recipientsOf).find(([{ connection, prices }]) => connection.url && !prices) ?? [];
  if (unpriced)
    throw new Error(
      `A spending cap needs prices for “${unpriced.label}”. Enter them under Models, or remove the cap.`,
    );
}
