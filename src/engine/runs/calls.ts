import type { Case } from '../../domain/case';
import { costOf, type Model, type Usage, withSystemPrompt } from '../../domain/model';
import type { ChatRequest, Reply } from '../../domain/provider';
import { startsWithJson } from '../../domain/reasoning';
import type { Attempt, Run } from '../../domain/run';
import type { GraderCall } from '../../domain/scorer';
import { scorerOf } from '../../scorers';
import type { Role } from '../privacy/gate';
import { asSeen, OUT_OF_TOKENS, type Rejection, takeAnswer } from './answer';
import { usageOf } from './usage';

/** One request that an attempt needs, however it travels. */
export interface Call {
  key: string;
  role: Role;
  model: Model;
  request: ChatRequest;
  attempt: Attempt;
  /** Records the reply and its cost in the attempt. */
  receive(reply: Reply, seconds?: number): Rejection | undefined;
  /** Records a cost that came with no reply. */
  bill(usage: Usage | undefined): void;
}

export function plus(total: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (!total || !more) return total ?? more;
  const sum = { ...total };
  for (const [name, amount] of Object.entries(more) as [keyof Usage, number | undefined][]) {
    if (amount !== undefined) sum[name] = (sum[name] ?? 0) + amount;
  }
  return sum;
}

/** Priced as it comes, since jurors' prices differ and a model can be changed in mid-run. */
const priced = (usage: Usage | undefined, { prices }: Model): Usage | undefined =>
  usage && { ...usage, dollars: costOf(usage, prices) };

function answerCall(item: Case, attempt: Attempt, run: Run, model: Model): Call {
  const request = { messages: withSystemPrompt(scorerOf(item.kind).ask(item, run), model) };
  const bill: Call['bill'] = (usage) => (attempt.lostUsage = plus(attempt.lostUsage, priced(usage, model)));
  return {
    ...{ key: 'answer', role: 'candidate', model, request, attempt, bill },
    receive(reply, seconds) {
      const rejection = takeAnswer(attempt, { ...reply, usage: priced(reply.usage, model), seconds }, run);
      if (rejection || !reply.usage) bill(usageOf(reply, request));
      return rejection;
    },
  };
}

function graderCall(call: GraderCall, attempt: Attempt, model: Model): Call {
  const request = { ...call.request, messages: withSystemPrompt(call.request.messages, model) };
  const bill: Call['bill'] = (usage) =>
    (attempt.graderUsage = plus(attempt.graderUsage, priced(usage, model)));
  return {
    ...{ key: call.key, role: 'grader', model, request, attempt, bill },
    receive(reply) {
      const { text, finish } = reply;
      bill(usageOf(reply, request));
      if (finish === 'refused')
        return { reason: 'The grader refused, or was filtered.', reply: text, tries: 1 };
      // Whatever else was cut off may be a thought, and its JSON a first draft.
      const isDecided = finish === 'complete' || reply.thought || startsWithJson(text);
      if (isDecided && call.accept(text, attempt)) return undefined;
      if (finish === 'cut-off') return { reason: `The grader ${OUT_OF_TOKENS}`, reply: text, tries: 2 };
      return { reason: 'The grader gave no readable verdict.', reply: text };
    },
  };
}

/** The calls that can be made now: the answer, or once that is in, its grading. Those given up are left out. */
export function openCalls(item: Case, attempt: Attempt, run: Run): Call[] {
  if (!attempt.answer) {
    const asks = asksCandidate(run) && !attempt.gaps?.answer;
    return asks ? [answerCall(item, attempt, run, run.candidate!)] : [];
  }
  if (run.graders.length === 0) return [];
  return (scorerOf(item.kind).calls?.(item, asSeen(attempt)!, run) ?? [])
    .filter(({ key }) => !attempt.gaps?.[key])
    .map((call) => graderCall(call, attempt, run.graders[call.grader]!));
}

export const asksCandidate = (run: Run): boolean => Boolean(run.candidate && !run.regradeOf);

/** The models that a run sends cases to, with their roles. */
export const recipientsOf = (run: Run): [Model, Role][] => [
  ...(asksCandidate(run) ? [[run.candidate!, 'candidate'] satisfies [Model, Role]] : []),
  ...run.graders.map((grader): [Model, Role] => [grader, 'grader']),
];
