import { holdingKey } from './passphrase';
import { isReadable } from './state';

/** All that the page may ask for while the workspace is locked or in another tab. */
const WHILE_LOCKED = new Set([
  'attach',
  ...['state', 'claim', 'takeOver', 'unlock', 'recover', 'lock', 'isWorking', 'keepNothing', 'erase'].map(
    (name) => `privacy.${name}`,
  ),
]);

function requireReadable(): void {
  if (!isReadable()) throw new Error('The workspace is locked.');
}

function guard(member: unknown, path: string): unknown {
  if (WHILE_LOCKED.has(path)) return member;
  if (typeof member !== 'function') return typeof member === 'object' ? guarded(member!, `${path}.`) : member;
  return async (...args: unknown[]) => {
    requireReadable();
    const result = await holdingKey(() => member(...args));
    requireReadable();
    return result;
  };
}

/** The engine's API, refusing to start or to answer while locked. Work that is under way goes on. */
export const guarded = (api: object, prefix = ''): object =>
  new Proxy({}, { get: (_, name: string) => guard(api[name as keyof object], prefix + name) });
