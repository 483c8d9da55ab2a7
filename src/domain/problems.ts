import type { Problem, Source } from './format';

export const stops = (problems: Problem[]): boolean => problems.some(({ level }) => level === 'error');

/** Each problem as one line of text, such as `cases.csv, row 3: The conversation is missing.` */
export const problemLines = (read: { name: string; unit: Source['unit']; problems: Problem[] }): string[] =>
  read.problems.map(({ at, message }) => `${read.name}${at ? `, ${read.unit} ${at}` : ''}: ${message}`);
