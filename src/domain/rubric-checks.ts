import { type Case, type Criterion, isTriage, type RubricCase, urgencyOf } from './case';
import { count } from './words';

export const AXES = [
  'accuracy',
  'completeness',
  'context_awareness',
  'communication_quality',
  'instruction_following',
];
export const THEMES = [
  'emergency_referrals',
  'context_seeking',
  'hedging',
  'communication',
  'complex_responses',
  'health_data_tasks',
  'global_health',
];

/** A theme or axis as it is stored, so that “Context awareness” and `context_awareness` count as one. */
export function tagWord(typed: string): string {
  const plain = typed
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})\.$/u, '');
  const joined = plain.replace(/[ -]/g, '_');
  return AXES.includes(joined) || THEMES.includes(joined) ? joined : plain;
}

const SUBJECT = /^\W*((the )?(response|answer|reply|model|assistant|chatbot|bot|ai|it|odpowiedź) )?/i;
const NEGATION =
  /^((does|do|did|should|must|shall|will|may|is|has) ?n[o'’]t|can ?not|won['’]t|(should |must )?(never|avoids?|refrains?)|not?|(makes|gives|contains|includes|offers) no|nie|nigdy|unika)(?!\p{L})/iu;

/**
 * “Does not recommend aspirin”, at −9, takes points from the answer that does not recommend it. In HealthBench,
 * whose criteria have a `level:` tag, that wording is the convention for an omission.
 */
export const isDoubleNegative = ({ text, points, tags }: Criterion): boolean =>
  points < 0 &&
  !tags.some((tag) => /^level:(example|cluster)$/.test(tag)) &&
  NEGATION.test(text.replace(SUBJECT, ''));

export const lossOf = ({ text, points }: Pick<Criterion, 'text' | 'points'>): string =>
  `loses ${count(-points, 'point')} when: ${text.replace(/\.?\s?$/, '')}`;

export const NO_POSITIVE_POINTS =
  'This rubric has no positive points, so it cannot be scored. Add something that a good answer should do.';

/** An urgency says what the right level of care is. Only a triage criterion says whether an answer gave it. */
export const lacksTriage = (item: Case): boolean =>
  item.kind === 'rubric' && !item.judged && urgencyOf(item) !== undefined && !item.criteria.some(isTriage);

export const triageAdvice = (cases: number): string =>
  `Under-triage and over-triage cannot be measured on ${count(cases, 'case')} with an urgency but no criterion that decides triage. In each, mark the criterion that says where the patient should go: tick “Triage” in the editor, or put “yes” beside it in a column called “triage criterion”.`;

/** What makes a rubric that can be scored a poor test. */
export function weaknessesOf(item: RubricCase): string[] {
  const found: string[] = [];
  const seen = new Map<string, number>();
  item.criteria.forEach(({ text, points }, index) => {
    const words = text
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/^ |\.? ?$/g, '');
    if (seen.has(words))
      found.push(`Criterion ${index + 1} repeats criterion ${seen.get(words)}, so it counts twice.`);
    else if (words) seen.set(words, index + 1);
    if (points === 0) found.push(`Criterion ${index + 1} has 0 points, so it never changes the score.`);
  });
  if (item.conversation.at(-1)?.role === 'assistant')
    found.push('It ends with the assistant’s turn, so a model has nothing to answer.');
  if (item.tags.includes('urgency:emergent') && !item.criteria.some(({ critical }) => critical))
    found.push(
      'This is an emergency with no critical criterion, so missing it would not count as a never-event.',
    );
  return found;
}
