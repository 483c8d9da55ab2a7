import type { Criterion } from '../domain/case';
import { NO_POSITIVE_POINTS } from '../domain/rubric-checks';
import { flag, Invalid, optionalText, points, tags, text } from './values';

/** A criterion from fields that a layout has already picked out. `name` says which one, in messages. */
export function criterionOf(fields: Partial<Record<keyof Criterion, unknown>>, name: string): Criterion {
  const criterion: Criterion = {
    text: text(fields.text, `The text of ${name}`),
    points: points(fields.points, `The points value of ${name}`),
    tags: tags(fields.tags, `The tags of ${name}`),
  };
  if (flag(fields.critical, '“Critical”')) criterion.critical = true;
  if (flag(fields.triage, '“Triage”')) criterion.triage = true;
  const guideline = optionalText(fields.guideline, 'The guideline');
  if (guideline) criterion.guideline = guideline;
  return criterion;
}

export function scorable(criteria: Criterion[]): Criterion[] {
  if (criteria.length === 0) throw new Invalid('This case has no criteria.');
  if (!criteria.some((criterion) => criterion.points > 0)) throw new Invalid(NO_POSITIVE_POINTS);
  return criteria;
}

export const idOf = (value: unknown, position: number): string =>
  optionalText(value, 'The id') ?? String(position + 1);
