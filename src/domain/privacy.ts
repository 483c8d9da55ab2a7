import type { CaseSet } from './case';

export type Role = 'candidate' | 'grader';
export const ROLES: Role[] = ['candidate', 'grader'];

/** The user's leave for a private case set to go to a destination. */
export interface Approval {
  id: string;
  setId: string;
  destination: string;
  roles: Role[];
  at: number;
}

/** Stands for the pasted conversation of a quick comparison. Neither it nor its approvals are ever stored. */
export const QUICK_SET: CaseSet = { id: 'quick', name: 'Quick comparison', private: true, versions: [] };

export const SHORTEST_PASSPHRASE = 8;

export function checkPassphrase(passphrase: string): void {
  if (passphrase.trim().length < SHORTEST_PASSPHRASE) {
    throw new Error(`A passphrase needs at least ${SHORTEST_PASSPHRASE} characters.`);
  }
}

/** A destination as people know it. Plain http keeps its prefix, since that is worth noticing. */
export const destinationName = (destination: string): string => destination.replace(/^https:\/\//, '');
