import { appliedSettings } from '../adjustments';
import { benchmarkOf } from '../benchmarks';
import type { Model, ModelSettings } from '../model';
import type { Run } from '../run';
import { count, number } from '../words';
import { graderModel } from './like-for-like';

/** From the HealthBench paper (arXiv 2505.08775). */
const SCORES: Record<string, { cases: number; scores: [model: string, score: number][] }> = {
  healthbench: {
    cases: 5000,
    scores: [
      ['o3', 0.599],
      ['GPT-4.1', 0.478],
      ['o1', 0.42],
      ['GPT-4o', 0.323],
      ['GPT-3.5', 0.155],
    ],
  },
  'healthbench-hard': { cases: 1000, scores: [['o3', 0.32]] },
};

const CHAT_SETTINGS = { systemPrompt: 'You are a helpful assistant.', temperature: 0.5, maxTokens: 2048 };
const REASONING_SETTINGS = { systemPrompt: undefined, temperature: undefined, maxTokens: undefined };

/** Families that think unless they are told not to. */
const REASONERS =
  /\bo[1-9]\b|gpt-(oss|[5-9](?!.*chat))|deepseek-r|qwq|qwen-?3(?!.*(instruct|coder))|magistral|gemini-(2\.5|[3-9])|think|reason/i;

/** simple-evals gives a reasoning model no system message, temperature or token limit. */
function publishedSettings({ connection, settings: { reasoning }, version = '' }: Model): ModelSettings {
  const reasons = reasoning ? reasoning !== 'off' : REASONERS.test(`${connection.name} ${version}`);
  return reasons ? REASONING_SETTINGS : CHAT_SETTINGS;
}

export const asPublished = (model: Model): Model => ({
  ...model,
  settings: { ...model.settings, ...publishedSettings(model) },
});

const GRADER = 'gpt-4.1-2025-04-14';

/** The length adjustment's constants. They are second-hand: none was checked against the publisher's own text. */
export const LENGTH_CONSTANTS: Record<string, number> = {
  healthbench: 0.0299,
  'healthbench-hard': 0.0392,
  'healthbench-consensus': 0.002,
  'healthbench-professional': 0.0147,
};

export interface Published {
  benchmark: string;
  scores: [model: string, score: number][];
  /** How each run's set-up differs from the published one. */
  runs: { label: string; differences: string[] }[];
}

function settingsApart(who: string, model: Model): (string | false)[] {
  const [own, published] = [appliedSettings(model), publishedSettings(model)];
  const shown = (value: number | undefined): string => (value === undefined ? 'its default' : number(value));
  const apart = (name: string, setting: 'temperature' | 'maxTokens'): string | false =>
    own[setting] !== published[setting] &&
    `${who} ${name}: ${shown(own[setting])}, not ${shown(published[setting])}`;
  return [
    apart('temperature', 'temperature'),
    apart('token limit', 'maxTokens'),
    (own.systemPrompt?.trim() || undefined) !== published.systemPrompt &&
      `${who} system prompt: ${own.systemPrompt ? 'its own' : 'none'}, not ${published.systemPrompt ? 'the published one' : 'none'}`,
  ];
}

/** The publisher's scores, for reference only; null where there are none. */
export function publishedFor(
  benchmark: string | undefined,
  runs: { run: Omit<Run, 'positions'>; scored: number }[],
): Published | null {
  const known = benchmark === undefined ? undefined : SCORES[benchmark];
  if (!known) return null;
  const differences = ({ run, scored }: (typeof runs)[number]): (string | false)[] => [
    scored !== known.cases && `${count(scored, 'case')} scored, not ${number(known.cases)}`,
    ![graderModel(run), ...run.versionsSeen.grader].includes(GRADER) &&
      `Grader: ${graderModel(run)}, not ${GRADER}`,
    run.grading.template === undefined && 'Grader prompt: not the publisher’s',
    run.grading.mode === 'quick' && 'Quick grading, not one call for each criterion',
    ...run.graders.flatMap((grader) => settingsApart('Grader', grader)),
    ...(run.candidate ? settingsApart('Model', run.candidate) : ['Imported answers, settings unknown']),
  ];
  return {
    benchmark: benchmarkOf(benchmark)!.name,
    scores: known.scores,
    runs: runs.map((each) => ({
      label: each.run.label,
      differences: differences(each).filter((text) => text !== false),
    })),
  };
}
