import { NeedsProtection } from '../../domain/errors';
import { openDatabase } from '../../storage/database';
import { moveMigratedRows } from '../../storage/migrate';
import { discardUnfinished } from '../../storage/staging';
import { announce } from '../../storage/store';

/**
 * `open` holds public data only, and has no passphrase yet. `elsewhere`: another tab has the workspace. `newer`: a
 * later Locum wrote it. `one-off` is sealed under a key that is never stored.
 */
export type WorkspaceState = 'starting' | 'elsewhere' | 'newer' | 'open' | 'locked' | 'sealed' | 'one-off';

/** The workspace that outlasts the tab. */
export const kept = openDatabase('locum');

let current: WorkspaceState = 'starting';

export const state = (): WorkspaceState => current;

export function setState(next: WorkspaceState): void {
  current = next;
  announce();
}

export const isReadable = (): boolean => current === 'open' || current === 'sealed' || current === 'one-off';

export function requireProtection(): void {
  if (current === 'open') throw new NeedsProtection();
}

/** For a workspace that has just become readable. A full disk or a damaged row must not keep it shut. */
export async function tidyUp(): Promise<void> {
  await discardUnfinished();
  await moveMigratedRows().catch(() => undefined);
}
