import type { CaseSet } from '../../domain/case';
import { NotApproved } from '../../domain/errors';
import { destinationOf, isLoopback, type Model } from '../../domain/model';
import type { ChatRequest, ListedModel, Outcome, Target } from '../../domain/provider';
import { Collection, ROOT, write } from '../../storage/store';
import { keyOf } from '../models/store';
import { callWorker } from './workers';

export type Role = 'candidate' | 'grader';

/** The only way to a model. */
export interface Line {
  send(request: ChatRequest, signal?: AbortSignal): Promise<Outcome>;
  list(signal?: AbortSignal): Promise<Outcome<ListedModel[]>>;
}

const approvals = new Collection<string[]>('approvals');

export async function approve(setId: string, destination: string): Promise<void> {
  const before = (await approvals.get(ROOT, setId)) ?? [];
  await write([approvals.put(ROOT, setId, [...new Set([...before, destination])])]);
}

/** The destination that must be approved before these cases may go to this model, if there is one. */
export async function missingApproval(set: CaseSet, model: Model): Promise<string | undefined> {
  const origin = destinationOf(model.connection);
  if (!set.private || !origin) return undefined;
  if (isLoopback(origin) && model.confirmedLocal && !model.forwardsTo) return undefined;
  const destination = model.forwardsTo ?? origin;
  return (await approvals.get(ROOT, set.id))?.includes(destination) ? undefined : destination;
}

/** A line for Locum's own fixed texts, such as a connection test. No case may be sent on it. */
export async function openTestLine(model: Model, key?: string): Promise<Line> {
  const { connection, settings } = model;
  const target: Target = { connection, settings, key: key ?? (await keyOf(model)) };
  const origin = destinationOf(connection);
  return {
    send: (request, signal) => callWorker(origin, (worker, id) => worker.complete(id, target, request), signal),
    list: (signal) => callWorker(origin, (worker, id) => worker.list(id, target), signal),
  };
}

/** A line for a case set, and for all that derives from it. */
export async function openLine(set: CaseSet, model: Model, role: Role): Promise<Line> {
  const destination = await missingApproval(set, model);
  if (destination) {
    throw new NotApproved(`“${set.name}” is private, and may not go to the ${role} at ${destination}.`);
  }
  return openTestLine(model);
}
