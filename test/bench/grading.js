import { withProvider } from './launch.js';
import { bareLoop, promptfoo } from './peers.js';

const LIMITED = ['--latency', '600', '--tpm', '12000000'];
const QUICK = ['--grading', 'quick'];

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const callsIn = (stats) => Math.round(stats.callsPerSecond * stats.seconds);
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Times are the provider's, from its first request to its last reply. */
export async function benchGrading({ script, cases, withPromptfoo }, print) {
  const measure = (flags, client) =>
    withProvider(script, cases, ['--tls', ...flags], async (provider) => {
      const result = await client(provider, cases);
      if (result?.status) throw new Error(result.stderr);
      const [stats, truth] = [await provider.get('/stats'), await provider.get('/truth')];
      return { ...stats, truth: truth.score, score: result?.json.runs[0].metrics.score };
    });
  const locum =
    (more, models = ['candidate-60']) =>
    ({ run }) =>
      run(models, more);
  const limited = (name, { graderDollars, seconds, limitUsed }) =>
    print(
      name,
      `$${graderDollars.toFixed(2)}, ${seconds.toFixed(1)} s, ${percent(limitUsed)} of the token limit`,
    );

  const full = await measure(LIMITED, locum([]));
  if (Math.abs(full.score.value - full.truth) > 1e-9) throw new Error('The score is not the true one.');
  limited('Default grading', full);
  limited('Quick grading', await measure(LIMITED, locum(QUICK)));
  if (withPromptfoo) limited('promptfoo', await measure(LIMITED, promptfoo));

  const { score, truth } = await measure(['--lenient', '0.2'], locum(QUICK));
  print(
    'Quick, lenient grader',
    `${percent(score.low)} to ${percent(score.high)}; the truth is ${percent(truth)}`,
  );

  const rounds = [];
  for (let round = 0; round < 3; round++) {
    rounds.push([
      (await measure([], locum([]))).callsPerSecond,
      (await measure([], bareLoop)).callsPerSecond,
    ]);
  }
  const [ours, bare] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  print(
    'Calls a second, median of 3',
    `${ours.toFixed(0)}; the bare loop ${bare.toFixed(0)}; ratio ${(ours / bare).toFixed(2)}`,
  );
  if (withPromptfoo)
    print('promptfoo, calls a second', (await measure([], promptfoo)).callsPerSecond.toFixed(0));

  const early = await measure([], locum(['--stop-early'], ['candidate-60', 'candidate-70-b']));
  print('Stopping early', `${percent(callsIn(early) / (2 * callsIn(full)))} of the calls`);
}
