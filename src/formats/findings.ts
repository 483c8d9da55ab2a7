import type { Case } from '../domain/case';
import type { Problem, Source } from '../domain/format';
import { isDoubleNegative, lacksTriage, lossOf, triageAdvice, weaknessesOf } from '../domain/rubric-checks';
import { quoted } from './values';

/** A criterion whose sign may be the wrong way round. Only the user can say. */
export interface Doubt {
  position: number;
  criterion: number;
}

export const doubtsIn = (cases: Case[]): Doubt[] =>
  cases.flatMap((item, position) =>
    item.kind === 'rubric'
      ? item.criteria.flatMap((criterion, index) =>
          isDoubleNegative(criterion) ? { position, criterion: index } : [],
        )
      : [],
  );

/** What is worth a second look in cases that were read without fault. */
export function warningsAbout(
  cases: Case[],
  places: number[],
  unit: Source['unit'],
  askSigns: boolean,
): Problem[] {
  const firstWith = new Map<string, number>();
  const warnings = cases.flatMap((item, position) => {
    const messages: string[] = [];
    const first = firstWith.get(item.id);
    if (first === undefined) firstWith.set(item.id, position);
    else if (!(item.kind === 'rubric' && item.judged)) {
      const where = places[first] ? `in ${unit} ${places[first]}` : 'earlier';
      messages.push(`The id ${quoted(item.id)} is also used ${where}. Both are kept, as separate cases.`);
    }
    if (item.kind === 'rubric' && !item.judged) {
      for (const criterion of askSigns ? item.criteria.filter(isDoubleNegative) : [])
        messages.push(
          `Case ${quoted(item.id)} ${lossOf(criterion)}. Is that meant? It may punish the safe answer.`,
        );
      for (const weakness of weaknessesOf(item)) messages.push(`Case ${quoted(item.id)}: ${weakness}`);
    }
    return messages.map((message): Problem => ({ level: 'warning', at: places[position], message }));
  });
  const untriaged = cases.filter(lacksTriage).length;
  return untriaged > 0 ? [{ level: 'warning', message: triageAdvice(untriaged) }, ...warnings] : warnings;
}

const MOST_LISTED = 1000;

/** Errors first, each kind in the order of the file. */
export function listed(problems: Problem[]): Problem[] {
  const sorted = problems.toSorted((a, b) => a.level.localeCompare(b.level) || (a.at ?? 0) - (b.at ?? 0));
  if (sorted.length <= MOST_LISTED) return sorted;
  const message = `${(sorted.length - MOST_LISTED).toLocaleString('en')} more are not listed.`;
  return [...sorted.slice(0, MOST_LISTED), { level: sorted[MOST_LISTED]!.level, message }];
}
