import type { Criterion } from '../../domain/case';
import type { Role } from '../../domain/mapping';
import { tagWord } from '../../domain/rubric-checks';
import { criterionOf } from '../rubric';
import { Invalid, isBlank, optionalText, parsedJson, quoted, tags } from '../values';
import { MUST_NOT, SHOULD } from './columns';

/** Tags in one cell: a JSON list, or separated by semicolons, commas or lines. */
export function tagList(value: unknown): string[] {
  if (typeof value !== 'string') return tags(Array.isArray(value) ? value : [value], 'A tag');
  const listed = value.startsWith('[') && parsedJson(value);
  return tags(Array.isArray(listed) ? listed : value.split(/[;,\n]/).map((tag) => tag.trim()), 'A tag');
}

export type CriterionCells = Partial<Record<Role, unknown>>;

function signed(points: number, direction: string | undefined): number {
  if (direction === undefined) return points;
  if (MUST_NOT.test(direction)) return -Math.abs(points);
  if (!SHOULD.test(direction)) throw new Invalid(`${quoted(direction)} is neither “should” nor “must not”.`);
  if (points < 0) throw new Invalid('This criterion says “should”, but its points are negative.');
  return points;
}

export function criterionFrom(cells: CriterionCells, name: string): Criterion {
  const axis = optionalText(cells.axis, 'The axis');
  const all = [...tagList(cells.criterionTags), ...(axis ? [`axis:${tagWord(axis)}`] : [])];
  const criterion = criterionOf({ ...cells, text: cells.criterion, tags: all }, name);
  return { ...criterion, points: signed(criterion.points, optionalText(cells.direction, 'The direction')) };
}

const SAYS_NO = /^(no|n|false|0|-)$/i;

/** A sheet's unused rows often keep a “no” in their flag columns. */
export const isUnused = ({ criterion, points, critical, triage }: CriterionCells): boolean =>
  isBlank(criterion) &&
  isBlank(points) &&
  [critical, triage].every((cell) => isBlank(cell) || SAYS_NO.test(String(cell)));
