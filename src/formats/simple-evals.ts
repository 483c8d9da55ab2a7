import type { RubricCase } from '../domain/case';
import type { Format, Problem } from '../domain/format';
import { blankAttempt, type Answer, type Attempt } from '../domain/run';
import { noting } from './collect';
import { fromHealthBench, verdictsOf } from './healthbench';
import { Invalid, isRecord, list, record } from './values';

type Fields = Record<string, unknown>;

const examplesIn = (document: unknown) =>
  isRecord(document) && isRecord(document.metadata) ? document.metadata.example_level_metadata : undefined;

const isMetricsOnly = (document: unknown) => isRecord(document) && 'overall_score:n_samples' in document;

function answerOf({ completion, usage, finish }: Fields): Answer | undefined {
  if (list(completion, '“completion”').length === 0) return undefined;
  const { content } = record(list(completion, '“completion”').at(-1), '“completion”');
  const answer: Answer = {
    text: typeof content === 'string' ? content : '',
    finish: finish === 'cut-off' || finish === 'refused' ? finish : 'complete',
  };
  if (!isRecord(usage) || typeof usage.input_tokens !== 'number') return answer;
  const cachedInput = Number(usage.input_cached_tokens ?? 0);
  return {
    ...answer,
    usage: { input: usage.input_tokens, cachedInput, output: Number(usage.output_tokens ?? 0) },
  };
}

/** The file keeps no case's tags, only their means. A tag counted once for every answer was on every case. */
function tagsOfAll(metrics: unknown, examples: Fields[]): string[] {
  if (!isRecord(metrics)) return [];
  const items = examples.flatMap(({ rubric_items }) => (Array.isArray(rubric_items) ? rubric_items : []));
  const ofCriteria = new Set(items.flatMap((item) => item?.tags));
  return Object.keys(metrics).filter(
    (name) => name.includes(':') && !ofCriteria.has(name) && metrics[`${name}:n_samples`] === examples.length,
  );
}

/** An `_allresults.json` file: cases, answers and verdicts. A case that comes again is a repeat. */
export const simpleEvals: Format = {
  id: 'simple-evals',
  name: 'simple-evals results',
  recognises: ({ document }) => Array.isArray(examplesIn(document)) || isMetricsOnly(document),
  async read({ name, document }) {
    if (isMetricsOnly(document))
      throw new Invalid(
        'This file holds only the means of a run. Import the _allresults.json file that came with it.',
      );
    const { metrics, metadata, model, grader } = document as Fields;
    const { unscored } = metadata as Fields;
    const examples = [...list(examplesIn(document), 'The results'), ...list(unscored, '“unscored”')].map(
      (example, index) => record(example, `Result ${index + 1}`),
    );
    if (examples.length === 0) throw new Invalid('This file holds no results.');
    const shared = tagsOfAll(metrics, examples);
    const cases: RubricCase[] = [];
    const attempts: Attempt[] = [];
    const problems: Problem[] = [];
    const latest = new Map<string, Attempt>();
    examples.forEach((example, index) =>
      noting(problems, index + 1, () => {
        const fields = { example_tags: shared, ...example, rubrics: example.rubric_items };
        const item = fromHealthBench(fields, cases.length);
        const key = JSON.stringify([example.prompt_id, item.conversation, item.criteria]);
        const before = latest.get(key);
        const attempt = {
          ...(before
            ? blankAttempt(before.position, before.repeat + 1)
            : blankAttempt(cases.push(item) - 1, 0)),
          answer: answerOf(example),
          verdicts: verdictsOf(example.rubric_items as unknown[]),
        };
        latest.set(key, attempt);
        attempts.push(attempt);
      }),
    );
    if (shared.length === 0 && !examples.some((example) => example.example_tags))
      problems.push({
        level: 'warning',
        message: 'This file does not say which case has which theme, so there are no scores by theme.',
      });
    const label =
      typeof model === 'string'
        ? model
        : name.replace(/^healthbench_|(_\d{8}_\d{6})?(_allresults)?\.json$/gi, '');
    return {
      cases,
      problems,
      runs: [{ label, grader: typeof grader === 'string' ? grader : undefined, attempts }],
    };
  },
};
