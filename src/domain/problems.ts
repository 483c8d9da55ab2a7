import type { Problem, Source } from './format';
import { count } from './words';

export const stops = (problems: Problem[]): boolean => problems.some(({ level }) => level === 'error');

const MOST_WARNINGS = 20;

/** Problems as lines of text, such as `cases.csv, row 3: The conversation is missing.` Errors come first. */
export function problemLines({
  name,
  unit,
  problems,
}: {
  name: string;
  unit: Source['unit'];
  problems: Problem[];
}): string[] {
  const [errors, warnings] = ['error', 'warning'].map((wanted) =>
    problems
      .filter(({ level }) => level === wanted)
      .map(({ at, message }) => `${name}${at ? `, ${unit} ${at}` : ''}: ${message}`),
  ) as [string[], string[]];
  const more = warnings.splice(MOST_WARNINGS).length;
  return [...errors, ...warnings, ...(more > 0 ? [`${name}: and ${count(more, 'more warning')}.`] : [])];
}
