import { benchmarkOf } from '../benchmarks';
import type { ModelSettings } from '../model';
import type { Run } from '../run';
import { count, number } from '../words';
import { graderModel } from './likeness';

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

export const PUBLISHED_SETTINGS = {
  systemPrompt: 'You are a helpful assistant.',
  temperature: 0.5,
  maxTokens: 2048,
} satisfies ModelSettings;

const GRADER = 'gpt-4.1-2025-04-14';

/** The length adjustment's constant, where one is published. */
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

function settingsApart(
  who: string,
  { temperature, maxTokens, systemPrompt }: ModelSettings,
): (string | false)[] {
  return [
    temperature !== PUBLISHED_SETTINGS.temperature &&
      `${who} temperature: ${temperature ?? 'its default'}, not ${PUBLISHED_SETTINGS.temperature}`,
    maxTokens !== PUBLISHED_SETTINGS.maxTokens &&
      `${who} token limit: ${maxTokens ? number(maxTokens) : 'its default'}, not ${number(PUBLISHED_SETTINGS.maxTokens)}`,
    systemPrompt?.trim() !== PUBLISHED_SETTINGS.systemPrompt &&
      `${who} system prompt: ${systemPrompt ? 'its own' : 'none'}, not the published one`,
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
    ...run.graders.flatMap(({ settings }) => settingsApart('Grader', settings)),
    ...(run.candidate
      ? settingsApart('Model', run.candidate.settings)
      : ['Imported answers, settings unknown']),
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
