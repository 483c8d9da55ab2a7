import * as v from 'valibot';
import { type Change, type Put, rowPages, rowsAt } from './store';

/** All that is known of one type of row. */
export interface Definition<T> {
  name: string;
  /** What a row must be once it is migrated. It checks, and changes nothing: unknown fields stay. */
  schema: v.GenericSchema<unknown, T>;
  /** Each takes a row one version on, from 1. Add to the end, and never change one that has been released. */
  migrations?: ((earlier: never) => unknown)[];
  /** Where a row's id follows from its value, so that a migration can move it. */
  idOf?(value: T): string;
  /** Whether backups hold it. If both sides of a restore have a row, ours stands, unless `merge` is given. */
  backup: 'travels' | 'stays-here';
  merge?(ours: T, theirs: T): T;
}

export class NewerData extends Error {
  override message = 'A newer Locum wrote this, so it was left as it is. Update Locum, and try again.';
}

/** Rows of one type. Whatever is read, from storage, a backup or a review pack, passes through `current`. */
export class Collection<T> {
  readonly name: string;
  readonly version: number;

  constructor(readonly definition: Definition<T>) {
    this.name = definition.name;
    this.version = 1 + (definition.migrations?.length ?? 0);
  }

  /** The same type of row under a name of its own, such as one review's ratings. */
  of(ownerId: string): Collection<T> {
    return new Collection({ ...this.definition, name: `${this.name}-${ownerId}` });
  }

  /** A value of any earlier version, as this version has it. */
  current(stored: unknown, version = 1): T {
    if (version > this.version) throw new NewerData();
    const steps = this.definition.migrations?.slice(version - 1) ?? [];
    return this.checked(steps.reduce((value, step) => step(value as never), stored));
  }

  async get(parent: string, id: string): Promise<T | undefined> {
    const [row] = await rowsAt([{ parent, collection: this.name, id }]);
    return row && this.read(row);
  }

  /** In id order, a page at a time. */
  async *pages(parent: string): AsyncGenerator<T[]> {
    for await (const page of rowPages(parent, this.name)) yield page.map((row) => this.read(row));
  }

  async all(parent: string): Promise<T[]> {
    const pages: T[][] = [];
    for await (const page of this.pages(parent)) pages.push(page);
    return pages.flat();
  }

  read({ json, version }: Put): T {
    return this.current(JSON.parse(json), version);
  }

  /** Ids are stored in the clear: use random ones or positions, never a user's text. */
  put(parent: string, id: string, value: T): Put {
    const json = JSON.stringify(this.checked(value));
    return { put: { parent, collection: this.name, id }, json, version: this.version };
  }

  remove(parent: string, id?: string): Change {
    return { remove: id === undefined ? [parent, this.name] : [parent, this.name, id] };
  }

  /** The message names the field, and never its value, which may be private. */
  private checked(value: unknown): T {
    const { issues } = v.safeParse(this.definition.schema, value, { abortEarly: true });
    if (!issues) return value as T;
    const where = [this.name, v.getDotPath(issues[0])].filter(Boolean).join(', at ');
    throw new Error(`A record is not laid out as Locum writes it (${where}).`);
  }
}
