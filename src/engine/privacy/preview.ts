import type { Turn } from '../../domain/case';
import { findIdentifiers, type Hit } from '../../domain/identifiers';
import type { Model } from '../../domain/model';
import type { Role } from '../../domain/privacy';
import { blankAttempt, type Run, type RunSpec } from '../../domain/run';
import { casesOf } from '../cases/store';
import { openCalls } from '../runs/calls';
import { planRuns } from '../runs/start';
import { newRun } from '../runs/store';
import { finalDestination } from './approvals';
import { casesIn, type CaseSource } from './identifiers';

/** A destination that awaits approval, with what would go there. */
export interface Need {
  destination: string;
  roles: Role[];
  models: Model[];
}

export interface Preview {
  cases: number;
  /** The first of the `count` requests that each model would get for one case. */
  requests: { role: Role; model: string; count: number; messages: (Turn & { hits: Hit[] })[] }[];
}

const ANSWER = { text: '[The candidate’s answer goes here.]', finish: 'complete' } as const;

const usualRun = (model: Model): Run =>
  newRun(0, {
    ...{ group: '', createdAt: 0, setId: '', versionId: '', label: model.label, positions: [] },
    ...{ candidate: model, graders: [model] },
  });

/** Made by the code that makes a run's own requests. Without a spec, the settings are the usual ones. */
export async function preview(
  source: CaseSource,
  need: Need,
  index: number,
  spec?: RunSpec,
): Promise<Preview> {
  const runs = spec ? await planRuns(spec) : need.models.map(usualRun);
  const cases = await (spec ? casesOf(runs[0]!.versionId) : casesIn(source));
  const positions = spec ? runs[0]!.positions.toSorted((a, b) => a - b) : [...cases.keys()];
  const blank = blankAttempt(positions[index]!, 0);
  const requests = new Map<string, Preview['requests'][number]>();
  for (const run of runs) {
    const calls = [blank, { ...blank, answer: ANSWER }]
      .flatMap((attempt) => openCalls(cases[blank.position]!, attempt, run))
      .filter(({ role, model }) => need.roles.includes(role) && finalDestination(model) === need.destination);
    for (const { role, model, request } of calls.toReversed()) {
      const hits = findIdentifiers(request.messages.map(({ content }) => content));
      requests.set(`${role} ${model.id}`, {
        ...{ role, model: model.label },
        count: calls.filter((call) => call.role === role && call.model === model).length,
        messages: request.messages.map((turn, n) => ({ ...turn, hits: hits[n]! })),
      });
    }
  }
  return {
    cases: positions.length,
    requests: [...requests.values()].sort((a, b) => a.role.localeCompare(b.role)),
  };
}
