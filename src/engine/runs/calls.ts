import type { Case, Turn } from '../../domain/case';
import { costOf, type Model, type Usage } from '../../domain/model';
import type { ChatRequest, Reply } from '../../domain/provider';
import type { Answered, GraderCall } from '../../domain/scorer';
import type { Attempt, Gap, Run } from '../../domain/run';
import { scorerOf } from '../../scorers';
import type { Role } from '../privacy/gate';

/** Why a reply was of no use, and how many tries are worth paying for, if not all. */
export type Rejection = Gap & { tries?: number };

/** One request that an attempt needs, however it travels. */
export interface Call {
  key: string;
  role: Role;
  model: Model;
  request: ChatRequest;
  /** Records the reply and its cost in the attempt. */
  receive(reply: Reply, seconds?: number): Rejection | undefined;
}

const OUT_OF_TOKENS = 'ran out of tokens. Raise its reply limit under Models, or lower its reasoning effort.';

export function withSystemPrompt(messages: Turn[], { settings: { systemPrompt } }: Model): Turn[] {
  if (!systemPrompt) return messages;
  const [first, ...rest] = messages;
  // Many chat templates take one system turn only.
  return first?.role === 'system'
    ? [{ role: 'system', content: `${systemPrompt}\n\n${first.content}` }, ...rest]
    : [{ role: 'system', content: systemPrompt }, ...messages];
}

function plus(total: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (!total || !more) return total ?? more;
  const sum = { ...total };
  for (const [name, amount] of Object.entries(more) as [keyof Usage, number | undefined][]) {
    if (amount !== undefined) sum[name] = (sum[name] ?? 0) + amount;
  }
  return sum;
}

function answerCall(item: Case, attempt: Attempt, run: Run, model: Model): Call {
  return {
    key: 'answer',
    role: 'candidate',
    model,
    request: { messages: withSystemPrompt(scorerOf(item.kind).ask(item, run), model) },
    receive(reply, seconds) {
      if (reply.finish === 'cut-off' && !reply.text.trim()) {
        attempt.lostUsage = plus(attempt.lostUsage, reply.usage);
        return { reason: `Before writing any answer, the model ${OUT_OF_TOKENS}`, tries: 1 };
      }
      attempt.answer = { ...reply, seconds };
    },
  };
}

function graderCall(call: GraderCall, attempt: Attempt, model: Model): Call {
  return {
    key: call.key,
    role: 'grader',
    model,
    request: { ...call.request, messages: withSystemPrompt(call.request.messages, model) },
    receive({ text, finish, usage }) {
      // Priced here, as jurors' prices differ.
      attempt.graderUsage = plus(
        attempt.graderUsage,
        usage && { ...usage, dollars: costOf(usage, model.prices) },
      );
      if (finish === 'refused')
        return { reason: 'The grader refused, or was filtered.', reply: text, tries: 1 };
      if (call.accept(text, attempt)) return undefined;
      if (finish === 'cut-off') return { reason: `The grader ${OUT_OF_TOKENS}`, reply: text, tries: 2 };
      return { reason: 'The grader gave no readable verdict.', reply: text };
    },
  };
}

/** The calls that can be made now: the answer, or once that is in, its grading. Those given up are left out. */
export function openCalls(item: Case, attempt: Attempt, run: Run): Call[] {
  if (!attempt.answer) {
    const asks = run.candidate && !run.regradeOf && !attempt.gaps?.answer;
    return asks ? [answerCall(item, attempt, run, run.candidate!)] : [];
  }
  if (run.graders.length === 0) return [];
  return (scorerOf(item.kind).calls?.(item, attempt as Answered, run) ?? [])
    .filter(({ key }) => !attempt.gaps?.[key])
    .map((call) => graderCall(call, attempt, run.graders[call.grader]!));
}

/** About four characters make a token. */
export const tokensIn = ({ messages }: ChatRequest): number =>
  messages.reduce((total, { content }) => total + content.length, 0) / 4;

/** The models that a run sends cases to, with their roles. */
export const recipientsOf = (run: Run): [Model, Role][] => [
  ...(run.candidate && !run.regradeOf ? [[run.candidate, 'candidate'] satisfies [Model, Role]] : []),
  ...run.graders.map((grader): [Model, Role] => [grader, 'grader']),
];
