import type { Case } from '../../domain/case';
import { costOf, destinationOf, type Model, type Usage } from '../../domain/model';
import { blankAttempt, type Run, type RunSpec } from '../../domain/run';
import { caseAt, get as getSet } from '../cases/store';
import { speedOf } from '../device/weights';
import { missingApproval, type Role } from '../privacy/gate';
import { type Call, openCalls, recipientsOf } from './calls';
import { rateLimiterOf } from './rate-limiter';
import { checkCap } from './spending';
import { planRuns } from './start';
import { tokensIn } from './usage';

export interface Forecast {
  cases: number;
  calls: Record<Role, number>;
  /** For the models whose prices are known. */
  dollars: number;
  unpriced: string[];
  seconds: number;
  /** Destinations that these private cases may not yet go to. */
  unapproved: { destination: string; roles: Role[]; models: Model[] }[];
}

const SAMPLE = 1000;
const ANSWER_TOKENS = 500;
const VERDICT_TOKENS = 90;
const LEAST_CACHED = 1024;
/** For a model that has not been timed: a hosted API's usual pace. */
const USUAL_SPEED = { read: 5000, write: 60 };
const STAND_IN = { text: 'word'.repeat(ANSWER_TOKENS), finish: 'complete' } as const;

function usageOf({ role, key, model, request }: Call, item: Case, isWarm: boolean): Usage {
  const input = tokensIn(request);
  const prefix = isWarm && request.cache ? input - request.cache.tail / 4 : 0;
  const verdicts = key === 'quick' && item.kind === 'rubric' ? item.criteria.length : 1;
  const output = role === 'candidate' ? ANSWER_TOKENS : VERDICT_TOKENS * verdicts;
  // WebLLM is the one engine with no prefix cache.
  const caches = model.connection.url ? prefix >= LEAST_CACHED : model.connection.provider !== 'webllm';
  return {
    input,
    cachedInput: caches ? prefix : 0,
    output: Math.min(output, model.settings.maxTokens ?? output),
  };
}

async function* expectedCalls(run: Run): AsyncGenerator<[Call, Usage, times: number]> {
  // The run's order is random, so its first cases are a fair sample.
  const sample = run.positions.slice(0, SAMPLE).sort((a, b) => a - b);
  const times = (run.repeats * run.positions.length) / sample.length;
  for (const position of sample) {
    const [item, blank] = [await caseAt(run.versionId, position), blankAttempt(position, 0)];
    for (const attempt of [blank, { ...blank, answer: STAND_IN }]) {
      for (const [n, call] of openCalls(item, attempt, run).entries())
        yield [call, usageOf(call, item, n > 0), times];
    }
  }
}

export async function unapprovedOf(runs: Run[]): Promise<Forecast['unapproved']> {
  const set = await getSet(runs[0]!.setId);
  const found = new Map<string, Forecast['unapproved'][number]>();
  for (const [model, role] of runs.flatMap(recipientsOf)) {
    const destination = await missingApproval(set, model, role);
    if (!destination) continue;
    const { roles = [], models = [] } = found.get(destination) ?? {};
    const others = models.filter(({ id }) => id !== model.id);
    found.set(destination, {
      destination,
      roles: [...new Set([...roles, role])],
      models: [...others, model],
    });
  }
  return [...found.values()];
}

/** What a run would take. Answer lengths and speeds are assumed, so cost and time are rough. */
export async function forecast(spec: RunSpec): Promise<Forecast> {
  const runs = await planRuns(spec);
  checkCap(runs);

  const calls = { candidate: 0, grader: 0 };
  const unpriced = new Set<string>();
  const busy = new Map<string | undefined, number>();
  const speeds = new Map<Model, Model['speed']>();
  for (const [model] of runs.flatMap(recipientsOf)) speeds.set(model, await speedOf(model));
  let dollars = 0;
  let longest = 0;
  for (const run of runs) {
    for await (const [{ role, model }, usage, times] of expectedCalls(run)) {
      const origin = destinationOf(model.connection);
      const { read, write } = speeds.get(model) ?? USUAL_SPEED;
      const seconds = (usage.input - usage.cachedInput) / read + usage.output / write;
      calls[role] += times;
      dollars += times * (costOf(usage, model.prices) ?? 0);
      if (origin && !model.prices) unpriced.add(model.label);
      busy.set(origin, (busy.get(origin) ?? 0) + (times * seconds) / rateLimiterOf(model).width);
      longest = Math.max(longest, seconds);
    }
  }
  return {
    cases: runs[0]!.positions.length,
    calls: { candidate: Math.round(calls.candidate), grader: Math.round(calls.grader) },
    dollars,
    unpriced: [...unpriced],
    seconds: Math.max(longest, ...busy.values()),
    unapproved: await unapprovedOf(runs),
  };
}
