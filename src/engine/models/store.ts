import { destinationOf, type Model } from '../../domain/model';
import { Collection, ROOT, write } from '../../storage/store';
import { requireProtection } from '../privacy/workspace';

export const models = new Collection<Model>('models');
const keys = new Collection<{ origin?: string; key: string }>('keys');

export const list = async (): Promise<Model[]> =>
  (await models.all(ROOT)).sort((a, b) => a.label.localeCompare(b.label));

export async function get(id: string): Promise<Model> {
  const model = await models.get(ROOT, id);
  if (!model) throw new Error('This model no longer exists.');
  return model;
}

/** Without `key`, a stored one is kept. */
export async function save(model: Model, key?: string): Promise<void> {
  if (key) requireProtection();
  const secret = key ? [keys.put(ROOT, model.id, { origin: destinationOf(model.connection), key })] : [];
  await write([models.put(ROOT, model.id, model), ...secret]);
}

const lent = new Map<string, { origin?: string; key: string }>();

/** Holds a key in memory only, for the command line. */
export function lendKey(model: Model, key: string): void {
  lent.set(model.id, { origin: destinationOf(model.connection), key });
}

/** A key goes only to the origin that it was entered for. */
export async function keyOf(model: Model): Promise<string | undefined> {
  const stored = lent.get(model.id) ?? (await keys.get(ROOT, model.id));
  return stored?.origin === destinationOf(model.connection) ? stored?.key : undefined;
}
