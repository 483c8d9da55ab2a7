import { graderName } from '../domain/run';
import { metricsOf } from '../presentation/figures';
import { bootstrapSpreads } from '../stats/bootstrap';
import { caseScores, counted, scoresByName } from '../stats/case-scores';
import type { RunRecord, Try } from './export-tables';

function publishedMetrics({ run, findings, tries }: RunRecord): Record<string, number> {
  const metrics = metricsOf(findings.runs[0]!.figures);
  const marks = tries.map(({ mark }) => mark);
  const triesAt = new Map(counted(marks).map((each) => [each[0]!.position, each.length]));
  const named = [['overall_score', caseScores(marks)] as const, ...scoresByName(marks)].filter(
    ([, cases]) => cases.length > 0,
  );
  const spreads = bootstrapSpreads(
    Object.fromEntries(named.map(([name, cases]) => [name, cases.map(({ score }) => score)])),
    run.seed,
  );
  return Object.fromEntries(
    named.flatMap(([name, cases]) => {
      const estimate = metrics[name === 'overall_score' ? 'score' : name];
      if (!estimate) return [];
      return [
        [name, estimate.value],
        [`${name}:n_samples`, cases.reduce((sum, { position }) => sum + triesAt.get(position)!, 0)],
        [`${name}:bootstrap_std`, spreads[name]!],
      ];
    }),
  );
}

const completionOf = ({ answer }: Try) => (answer ? [{ role: 'assistant', content: answer.text }] : []);

function exampleOf(each: Try) {
  const { item, answer, mark, verdicts } = each;
  const usage = answer?.usage;
  return {
    score: mark.score,
    usage: {
      input_tokens: usage?.input ?? null,
      input_cached_tokens: usage?.cachedInput ?? null,
      output_tokens: usage?.output ?? null,
      output_reasoning_tokens: null,
      total_tokens: usage ? usage.input + usage.output : null,
    },
    rubric_items: (item.kind === 'rubric' ? item.criteria : []).map(({ text, ...rest }, index) => ({
      criterion: text,
      ...rest,
      criteria_met: verdicts[index]?.met ?? null,
      explanation: verdicts[index]?.reason ?? null,
      quote: verdicts[index]?.quote,
    })),
    prompt: item.conversation,
    completion: completionOf(each),
    prompt_id: item.id,
    completion_id: `${mark.position}-${mark.repeat}`,
    example_tags: item.tags,
    finish: answer?.finish,
    unscored: mark.unscored,
  };
}

/** A JSON list in pieces, since a large run would not fit in one string. */
const listOf = (tries: Try[], shape: (each: Try) => unknown) => [
  '[',
  ...tries.map((each, index) => (index > 0 ? ',\n' : '') + JSON.stringify(shape(each))),
  ']',
];

/** simple-evals has no way to say “unscored”, so cases that enter no mean are listed apart from the rest. */
export function writeSimpleEvals(record: RunRecord): Blob {
  const { run, tries } = record;
  if (tries.some(({ item }) => item.kind !== 'rubric'))
    throw new Error('Only a run on rubrics can be written for simple-evals.');
  const inMeans = new Set(counted(tries.map(({ mark }) => mark)).map((each) => each[0]!.position));
  const isCounted = ({ mark }: Try) => inMeans.has(mark.position);
  const scored = tries.filter(isCounted);
  const metrics = publishedMetrics(record);
  const head = {
    model: run.label,
    grader: graderName(run),
    score: metrics.overall_score ?? null,
    metrics,
    htmls: [],
  };
  return new Blob(
    [
      JSON.stringify(head).slice(0, -1),
      ',"convos":',
      ...listOf(scored, (each) => [...each.item.conversation, ...completionOf(each)]),
      ',"metadata":{"example_level_metadata":',
      ...listOf(scored, exampleOf),
      ',"unscored":',
      ...listOf(
        tries.filter((each) => !isCounted(each) && !each.mark.extra),
        exampleOf,
      ),
      '}}\n',
    ],
    { type: 'application/json' },
  );
}
