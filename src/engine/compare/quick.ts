import type { RubricCase } from '../../domain/case';
import type { Model } from '../../domain/model';
import { QUICK_SET } from '../../domain/privacy';
import { type Attempt, blankAttempt, type Run } from '../../domain/run';
import { graderDoubts } from '../../findings/run-cautions';
import { pastedCase } from '../../formats/pasted-case';
import { cautionText } from '../../presentation/cautions';
import { verdictOn } from '../../scorers/rubric';
import { PROMPT_ID } from '../../scorers/rubric/prompt';
import { grouped } from '../../stats/grouped';
import { missingApproval, openChannel } from '../privacy/gate';
import { callNow } from '../runs/ask';
import { type Call, openCalls, recipientsOf } from '../runs/calls';
import type { Forecast } from '../runs/forecast';
import { markOf } from '../runs/mark';
import { newRun } from '../runs/store';
import type { SideBySide } from './pair';

/** A quick comparison lives in memory alone, so it needs no passphrase and leaves nothing behind. */
export interface QuickSpec {
  conversation: string;
  criteria: string;
  candidates: Model[];
  grader: Model;
}

export interface QuickPlan {
  item: RubricCase;
  unapproved: Forecast['unapproved'];
  warnings: string[];
}

let working: AbortController | undefined;

function runsOf({ candidates, grader }: QuickSpec): Run[] {
  const shared = {
    group: crypto.randomUUID(),
    createdAt: Date.now(),
    setId: QUICK_SET.id,
    versionId: '',
    positions: [0],
  };
  return candidates.map((model, index) =>
    newRun(index, {
      ...{ ...shared, label: model.label, candidate: { ...model }, graders: [{ ...grader }] },
      grading: { mode: 'each', promptId: PROMPT_ID },
    }),
  );
}

/** The case as Locum reads it, and what stands in the way of sending it. */
export async function quickPlan(spec: QuickSpec): Promise<QuickPlan> {
  const item = pastedCase(spec.conversation, spec.criteria);
  const runs = runsOf(spec);
  const needs = await Promise.all(
    runs.flatMap(recipientsOf).map(async ([model, role]) => {
      const destination = await missingApproval(QUICK_SET, model, role);
      return destination ? [{ destination, model, role }] : [];
    }),
  );
  const unapproved = [...grouped(needs.flat(), ({ destination }) => destination)].map(
    ([destination, own]) => ({
      destination,
      roles: [...new Set(own.map(({ role }) => role))],
      models: [...new Map(own.map(({ model }) => [model.id, model])).values()],
    }),
  );
  return {
    item,
    unapproved,
    warnings: [...new Set(runs.flatMap(graderDoubts).map((doubt) => cautionText(doubt)))],
  };
}

/** One model's failure must not hide the other's answer, so whatever goes wrong is kept as the reason. */
async function finish(item: RubricCase, run: Run, attempt: Attempt, signal: AbortSignal): Promise<void> {
  const calls = openCalls(item, attempt, run);
  if (calls.length === 0) return;
  const [{ model, role }] = calls as [Call];
  await callNow(calls, await openChannel(QUICK_SET, model, role), signal);
  await finish(item, run, attempt, signal);
}

export function stopQuick(): void {
  working?.abort(new Error('It was stopped before this was done.'));
}

/** Asks each model, grades each answer one criterion at a time, and stores none of it. */
export async function quick(spec: QuickSpec): Promise<SideBySide> {
  stopQuick();
  const { signal } = (working = new AbortController());
  const item = pastedCase(spec.conversation, spec.criteria);
  const sides = runsOf(spec).map(async (run) => {
    const attempt = blankAttempt(0, 0);
    await finish(item, run, attempt, signal);
    const verdicts = item.criteria.map((_, index) => verdictOn(index, attempt, run));
    return { label: run.label, tries: [{ attempt, verdicts, mark: markOf(item, attempt, run) }] };
  });
  return { item, sides: await Promise.all(sides) };
}
