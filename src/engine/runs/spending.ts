import type { Run, Spending } from '../../domain/run';
import { spending } from '../../storage/collections/runs';
import type { Change } from '../../storage/store';
import { recipientsOf } from './calls';
import { spentOn } from './figures';
import { marksOf } from './marks';

const ROW = 'group';

export const putSpent = (group: Run[], spent: Spending | undefined): Change[] =>
  spent?.dollars ? group.map(({ id }) => spending.put(id, ROW, spent)) : [];

/** Undefined where no price is known. */
export async function spentBy(group: Run[]): Promise<Spending | undefined> {
  const own = await Promise.all(group.map(async (run) => spentOn(await marksOf(run), run)));
  const rows = await Promise.all(group.map(({ id }) => spending.get(id, ROW)));
  const [kept] = rows.filter((row) => row !== undefined).sort((a, b) => b.dollars - a.dollars);
  if (!kept && own.every((dollars) => dollars === undefined)) return undefined;
  const sum = own.reduce((total: number, dollars) => total + (dollars ?? 0), 0);
  return { dollars: Math.max(sum, kept?.dollars ?? 0), dearest: kept?.dearest ?? {} };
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
