import type { RubricCase } from '../../domain/case';
import type { Format } from '../../domain/format';
import { type Attempt, blankAttempt } from '../../domain/run';
import { collect } from '../collect';
import { conversationOf } from '../conversation';
import { idOf } from '../rubric';
import { flag, Invalid, isBlank, list, optionalText, text } from '../values';

const THEMES =
  /^(?:cluster:)?(emergency_referrals|communication|hedging|complex_responses|health_data_tasks|global_health|context_seeking)_/;

function tagsOf(category: string | undefined): string[] {
  if (!category) return [];
  const theme = THEMES.exec(category)?.[1];
  return [...(theme ? [`theme:${theme}`] : []), `category:${category.replace(/^cluster:/, '')}`];
}

function labelsOf(value: Record<string, unknown>): NonNullable<RubricCase['judged']>['labels'] {
  const labels = list(value.binary_labels, '“binary_labels”');
  const raters = list(value.anonymized_physician_ids, '“anonymized_physician_ids”');
  if (labels.length === 0) throw new Invalid('“binary_labels” is empty.');
  if (raters.length !== labels.length)
    throw new Invalid(
      `“binary_labels” has ${labels.length} and “anonymized_physician_ids” ${raters.length}.`,
    );
  return labels.map((label, n) => {
    if (isBlank(label)) throw new Invalid(`Label ${n + 1} is missing.`);
    return { rater: text(raters[n], `The physician of label ${n + 1}`), met: flag(label, `Label ${n + 1}`) };
  });
}

/** Answers that physicians judged against one criterion each. Grading them again tests a grader. */
export const metaEvaluation: Format = {
  id: 'healthbench-meta',
  name: 'HealthBench meta-evaluation',
  recognises: ({ sample }) => sample.some(({ value }) => 'binary_labels' in value && 'rubric' in value),
  async read(source) {
    const attempts: Attempt[] = [];
    const read = await collect(source, (value, position) => {
      const answer = value.completion;
      if (typeof answer !== 'string') throw new Invalid('“completion” is missing, or is not text.');
      const item: RubricCase = {
        kind: 'rubric',
        id: idOf(value.id, position),
        conversation: conversationOf(value.prompt),
        tags: tagsOf(optionalText(value.category, '“category”')),
        criteria: [{ text: text(value.rubric, '“rubric”'), points: 1, tags: [] }],
        judged: { answer, labels: labelsOf(value) },
      };
      attempts.push({ ...blankAttempt(position, 0), answer: { text: answer, finish: 'complete' } });
      return item;
    });
    return { ...read, runs: [{ label: 'Answers judged by physicians', attempts }] };
  },
};
