import { type Collection, NewerData } from '../collection';
import * as cases from './cases';
import { modelKeys, models } from './models';
import * as reviews from './reviews';
import * as runs from './runs';
import * as workspace from './workspace';

export const COLLECTIONS = Object.values({
  ...cases,
  models,
  modelKeys,
  ...reviews,
  ...runs,
  ...workspace,
}) as Collection<unknown>[];

/** The version of storage and backups. Every migration raises it, so that an older Locum leaves such data alone. */
export const FORMAT = COLLECTIONS.reduce((format, { version }) => format + version - 1, 1);

const BY_NAME = new Map(COLLECTIONS.map((collection) => [collection.name, collection]));
const OWNER = /-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const find = (name: string): Collection<unknown> | undefined => BY_NAME.get(name.replace(OWNER, ''));

export function collectionNamed(name: string): Collection<unknown> {
  const collection = find(name);
  if (!collection) throw new NewerData();
  return collection;
}

/** What a later Locum has stored here goes into a backup too. */
export const travels = (name: string): boolean => find(name)?.definition.backup !== 'stays-here';
