import { destinationOf, type Model } from '../../domain/model';
import { modelKeys, models, type Secret } from '../../storage/collections/models';
import { type Change, ROOT, storeEvents, write } from '../../storage/store';
import { requireProtection } from '../workspace/state';

export const list = async (): Promise<Model[]> =>
  (await models.all(ROOT)).sort((a, b) => a.label.localeCompare(b.label));

export async function get(id: string): Promise<Model> {
  const model = await models.get(ROOT, id);
  if (!model) throw new Error('This model no longer exists.');
  return model;
}

/** Without `key`, a stored one is kept. An empty one removes it. */
export async function save(model: Model, key?: string): Promise<void> {
  const changes: Change[] = [models.put(ROOT, model.id, model)];
  if (key) {
    requireProtection();
    changes.push(modelKeys.put(ROOT, model.id, { origin: destinationOf(model.connection), key }));
  } else if (key === '') changes.push(modelKeys.remove(ROOT, model.id));
  await write(changes);
}

/** Runs keep their own copy of the model. */
export const remove = (id: string): Promise<void> =>
  write([models.remove(ROOT, id), modelKeys.remove(ROOT, id)]);

const lent = new Map<string, Secret>();
storeEvents.addEventListener('switch', () => lent.clear());

/** Holds a key in memory only, for the command line. */
export function lendKey(model: Model, key: string): void {
  lent.set(model.id, { origin: destinationOf(model.connection), key: key.trim() });
}

/** A key goes only to the origin that it was entered for. */
export async function keyOf(model: Model): Promise<string | undefined> {
  const stored = lent.get(model.id) ?? (await modelKeys.get(ROOT, model.id));
  return stored?.origin === destinationOf(model.connection) ? stored?.key : undefined;
}

export const hasKey = async (id: string): Promise<boolean> => (await keyOf(await get(id))) !== undefined;
