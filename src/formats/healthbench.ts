import type { RubricCase } from '../domain/case';
import type { Format, ImportedRun } from '../domain/format';
import { blankAttempt, type Verdict } from '../domain/run';
import { collect } from './collect';
import { conversationOf } from './conversation';
import { criterionOf, idOf, scorable } from './rubric';
import { Invalid, isRecord, list, optionalText, record, tags, text } from './values';

type Fields = Record<string, unknown>;

export function fromHealthBench(value: Fields, position: number): RubricCase {
  const criteria = list(value.rubrics, '“rubrics”').map((entry, index) => {
    const fields = record(entry, `Criterion ${index + 1}`);
    return criterionOf({ ...fields, text: fields.criterion }, `criterion ${index + 1}`);
  });
  const item: RubricCase = {
    kind: 'rubric',
    id: idOf(value.prompt_id ?? value.id, position),
    conversation: conversationOf(value.prompt),
    tags: tags(value.example_tags, '“example_tags”'),
    criteria: scorable(criteria),
  };
  const ideal = isRecord(value.ideal_completions_data) ? value.ideal_completions_data : {};
  const physicianAnswer = optionalText(ideal.ideal_completion, 'The physician’s answer');
  return physicianAnswer ? { ...item, physicianAnswer } : item;
}

export function toHealthBench(item: RubricCase): Fields {
  return {
    prompt_id: item.id,
    prompt: item.conversation,
    rubrics: item.criteria.map(({ text, ...rest }) => ({ criterion: text, ...rest })),
    example_tags: item.tags,
    ideal_completions_data: item.physicianAnswer ? { ideal_completion: item.physicianAnswer } : null,
  };
}

/** Verdicts in rubric order. A null stands for a criterion that was not judged. */
export function verdictsOf(entries: unknown[]): Record<number, Verdict> {
  const verdicts: Record<number, Verdict> = {};
  entries.forEach((entry, index) => {
    const fields = record(entry ?? {}, `Verdict ${index + 1}`);
    const met = fields.criteria_met ?? null;
    if (met === null) return;
    if (typeof met !== 'boolean')
      throw new Invalid(`“criteria_met” of verdict ${index + 1} should be true or false.`);
    const quote = optionalText(fields.quote, 'The quote');
    verdicts[index] = {
      met,
      reason: optionalText(fields.explanation, 'The explanation') ?? '',
      ...(quote && { quote }),
    };
  });
  return verdicts;
}

function addAnswers(runs: Map<string, ImportedRun>, answers: unknown, item: RubricCase, position: number) {
  for (const entry of list(answers, '“answers”')) {
    const fields = record(entry, 'An answer');
    const label = text(fields.model, 'The model of an answer');
    const verdicts = list(fields.verdicts, '“verdicts”');
    if (verdicts.length > 0 && verdicts.length !== item.criteria.length)
      throw new Invalid(`${label} has ${verdicts.length} verdicts for ${item.criteria.length} criteria.`);
    const run = runs.get(label) ?? { label, attempts: [] };
    runs.set(label, run);
    run.grader ??= optionalText(fields.grader, 'The grader');
    const last = run.attempts.at(-1);
    run.attempts.push({
      ...blankAttempt(position, last?.position === position ? last.repeat + 1 : 0),
      answer: { text: text(fields.answer, `The answer of ${label}`), finish: 'complete' },
      verdicts: verdictsOf(verdicts),
    });
  }
}

export const healthBench: Format = {
  id: 'healthbench',
  name: 'HealthBench',
  recognises: ({ sample }) => sample.some(({ value }) => 'prompt' in value && Array.isArray(value.rubrics)),
  async read(source) {
    const runs = new Map<string, ImportedRun>();
    const read = await collect(source, (value, position) => {
      const item = fromHealthBench(value, position);
      addAnswers(runs, value.answers, item, position);
      return item;
    });
    return runs.size > 0 ? { ...read, runs: [...runs.values()] } : read;
  },
};
