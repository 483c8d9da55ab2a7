import type { Case } from './case';

const TAG = 'locum:purged';

/** Holds a purged case's place in a version, since answers, ratings and files in transit name cases by position. */
export const STAND_IN: Case = {
  kind: 'open',
  id: 'purged',
  conversation: [{ role: 'user', content: 'This case was purged.' }],
  tags: [TAG],
};

export const isPurged = ({ tags }: Pick<Case, 'tags'>): boolean => tags.includes(TAG);
