/**
 * The fields that make a case what it is, in the order in which they are hashed. Any other field, and the order in
 * which fields happen to be stored, leave fingerprints and pairings as they are. A new field that changes what is
 * asked or how it is scored goes at the end, and must be absent from the cases that do not use it.
 */
const FIELDS = [
  ...['kind', 'id', 'role', 'content', 'text', 'points', 'conversation', 'tags'],
  ...['critical', 'triage', 'guideline', 'criteria', 'physicianAnswer', 'judged', 'answer'],
  ...['options', 'labels', 'rater', 'met', 'form', 'expected', 'low', 'high', 'unit'],
  ...['references', 'reference', 'several', 'unknown', 'instruction'],
  ...['examples', 'input', 'output', 'meds', 'task', 'truth'],
];

/** The text to hash for cases, or parts of them. */
export const identityOf = (value: unknown): string => JSON.stringify(value, FIELDS);
