import type { Model } from '../../domain/model';
import type { ChatRequest } from '../../domain/provider';
import { type Answer, blankAttempt } from '../../domain/run';
import type { ModelChannel } from '../privacy/gate';
import { Budget } from './budget';
import { Caller } from './caller';
import type { Call } from './calls';

/** Someone is watching, so no long outage is waited out. */
const PATIENCE_MS = 15_000;

/** Makes calls to one model outside any stored run. What stops a call is left in its attempt, as its gap. */
export async function callNow(calls: Call[], channel: ModelChannel, signal: AbortSignal): Promise<void> {
  const stuck = new AbortController();
  const closing = AbortSignal.any([signal, stuck.signal]);
  const caller = new Caller(calls[0]!.model, channel, {
    budget: new Budget(),
    patienceMs: PATIENCE_MS,
    onStuck: (cause) => stuck.abort(new Error(cause)),
  });
  const drop = (): void => caller.drop();
  const make = (call: Call): Promise<void> =>
    caller.callWithRetry({ call, rank: -Infinity, closing }).catch((error: Error) => {
      call.attempt.gaps = { ...call.attempt.gaps, [call.key]: { reason: error.message } };
    });
  signal.addEventListener('abort', drop);
  await Promise.all(calls.map(make));
  signal.removeEventListener('abort', drop);
  drop();
}

/** One reply, whatever it says. It throws with the cause if none can be had. */
export async function ask(
  model: Model,
  channel: ModelChannel,
  request: ChatRequest,
  signal = new AbortController().signal,
): Promise<Answer> {
  const attempt = blankAttempt(0, 0);
  const receive: Call['receive'] = (reply, seconds) => void (attempt.answer = { ...reply, seconds });
  await callNow(
    [{ key: 'reply', role: 'grader', model, request, attempt, receive, bill() {} }],
    channel,
    signal,
  );
  if (!attempt.answer) throw new Error(attempt.gaps!.reply!.reason);
  return attempt.answer;
}
