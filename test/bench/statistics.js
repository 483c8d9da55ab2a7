import { runnerImport } from 'vite';
import { generatedCase, isMet } from './cases.js';

const source = async (path) => (await runnerImport(`./src/${path}.ts`, { configFile: false })).module;

/** Every interval and bootstrap spread of a run of 5,000 cases, from cold. */
export async function benchStatistics(print) {
  const { scoreWithTags } = await source('scorers/rubric/score');
  const { caseScores, meanScore, scoresByName } = await source('stats/case-scores');
  const { bootstrapSpreads } = await source('stats/bootstrap');
  const marks = Array.from({ length: 5000 }, (_, position) => {
    const { rubrics, example_tags: tags } = generatedCase(position);
    return {
      position,
      tags,
      ...scoreWithTags(
        rubrics,
        rubrics.map(({ criterion }) => isMet('candidate-60', criterion)),
      ),
    };
  });

  const startedAt = performance.now();
  const metrics = [['score', caseScores(marks)], ...scoresByName(marks)];
  for (const [, scores] of metrics) meanScore(scores);
  bootstrapSpreads(
    Object.fromEntries(metrics.map(([name, scores]) => [name, scores.map(({ score }) => score)])),
    1,
  );
  print(
    `Intervals and spreads, ${metrics.length} metrics`,
    `${((performance.now() - startedAt) / 1000).toFixed(2)} s`,
  );
}
