import type { Case, Criterion, RubricCase } from './case';
import { NO_POSITIVE_POINTS } from './rubric-checks';

export interface DraftCriterion extends Criterion {
  /** The model that suggested it, until a person accepts it. */
  draftedBy?: string;
}

/** A case as it stands in the editor, which may be half written. */
export interface DraftCase extends RubricCase {
  criteria: DraftCriterion[];
}

/** A saved case's key is its position. An added case's key sorts after those, and after any added earlier. */
export const newCaseKey = (): string => `new-${Date.now()}`;
export const isNew = (key: string): boolean => key.startsWith('new-');

export const blankCriterion = (): DraftCriterion => ({ text: '', points: 5, tags: [] });

export const blankCase = (id: string): DraftCase => ({
  kind: 'rubric',
  id,
  conversation: [{ role: 'user', content: '' }],
  tags: [],
  criteria: [blankCriterion()],
});

/** A question with no key becomes a rubric case by being given criteria. */
export function asDraft(item: Case): DraftCase | undefined {
  if (item.kind !== 'open') return item.kind === 'rubric' ? item : undefined;
  const { id, conversation, tags, reference } = item;
  return {
    kind: 'rubric',
    id,
    conversation,
    tags,
    criteria: [],
    ...(reference && { physicianAnswer: reference }),
  };
}

/** Without its empty turns, criteria and fields, and in the form that an import gives. */
export const tidied = ({
  id,
  conversation,
  tags,
  criteria,
  physicianAnswer,
  judged,
}: DraftCase): DraftCase => ({
  kind: 'rubric',
  id: id.trim(),
  conversation: conversation.filter(({ content }) => content.trim()),
  tags,
  criteria: criteria
    .filter(({ text }) => text.trim())
    .map(({ text, points, tags, critical, triage, guideline, draftedBy }) => ({
      text,
      points,
      tags,
      ...(critical && { critical }),
      ...(triage && { triage }),
      ...(guideline?.trim() && { guideline }),
      ...(draftedBy && { draftedBy }),
    })),
  ...(physicianAnswer?.trim() && { physicianAnswer }),
  ...(judged && { judged }),
});

/** What keeps a case out of a version. */
export function faultsOf(draft: DraftCase): string[] {
  const { id, conversation, criteria } = tidied(draft);
  const accepted = criteria.filter(({ draftedBy }) => !draftedBy);
  return [
    !id && 'Give the case an id.',
    !conversation.some(({ role }) => role === 'user') && 'Write what the patient says.',
    criteria.length === 0 && 'Add a criterion.',
    accepted.length < criteria.length && 'Accept or remove the criteria that a model drafted.',
    criteria.length > 0 && !criteria.some(({ points }) => points > 0) && NO_POSITIVE_POINTS,
  ].filter((fault) => fault !== false);
}

/** Sets the first tag of a group, or removes it. */
export function withTag(tags: string[], group: string, value: string): string[] {
  const at = tags.findIndex((tag) => tag.startsWith(`${group}:`));
  return tags.toSpliced(at < 0 ? tags.length : at, 1, ...(value ? [`${group}:${value}`] : []));
}
