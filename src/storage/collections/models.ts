import * as v from 'valibot';
import type { Model } from '../../domain/model';
import { Collection } from '../collection';
import { number, text } from './schemas';

export const AnyModel = v.object({
  id: text,
  label: text,
  connection: v.object({ provider: text, url: text, name: text }),
  settings: v.object({}),
  prices: v.optional(v.object({ input: number, cachedInput: number, output: number })),
});

export const models = new Collection<Model>({ name: 'models', schema: AnyModel, backup: 'travels' });

export interface Secret {
  origin?: string;
  key: string;
}

/** By model id. */
export const modelKeys = new Collection<Secret>({
  name: 'keys',
  schema: v.object({ origin: v.optional(text), key: text }),
  backup: 'stays-here',
});
