import type { CaseSet } from '../../domain/case';
import { messageOf, NotApproved } from '../../domain/errors';
import type { LedgerEntry } from '../../domain/ledger';
import { destinationOf, type Model } from '../../domain/model';
import { QUICK_SET, type Role, ROLES } from '../../domain/privacy';
import type { ChatRequest, ListedModel, Outcome, Target } from '../../domain/provider';
import { onWrite, ROOT, storeEvents } from '../../storage/store';
import { keyOf } from '../models/store';
import {
  addApproval,
  allApprovals,
  finalDestination,
  missingApproval,
  policyRefusal,
  removeApprovals,
} from './approvals';
import { entries, newEntry, note, record, setById } from './ledger';
import { callWorker, type WorkerCall } from './workers';

export { missingApproval, type Role };

/** Why a channel may not be used now, if it may not. */
type Check = () => Promise<string | undefined>;

/** What decides where cases may go. */
const GROUNDS = ['approvals', 'case-sets', 'models'];

const busy = new Set<ModelChannel>();
let revision = 0;

/** Has every channel checked again before its next call, and ends the calls that may no longer go on. */
async function reviewChannels(): Promise<void> {
  revision++;
  await Promise.all([...busy].map((channel) => channel.review()));
}
onWrite((collections) => GROUNDS.some((name) => collections.has(name)) && reviewChannels());
storeEvents.addEventListener('switch', reviewChannels);

const charactersIn = ({ messages }: ChatRequest): number =>
  messages.reduce((total, { content }) => total + content.length, 0);

/** The only way to a model. Its check is held in memory until something that it rests on changes. */
class ModelChannel {
  private checked?: { revision: number; refusal: Promise<string | undefined> };
  private recorded?: Promise<void>;
  private readonly calls = new Set<AbortController>();

  constructor(
    private readonly target: Target,
    private readonly check: Check,
    private readonly entry: LedgerEntry,
  ) {}

  send(request: ChatRequest, signal?: AbortSignal): Promise<Outcome> {
    return this.pass(
      (worker, id) => worker.complete(id, this.target, request),
      charactersIn(request),
      signal,
    );
  }

  list(signal?: AbortSignal): Promise<Outcome<ListedModel[]>> {
    return this.pass((worker, id) => worker.list(id, this.target), 0, signal);
  }

  async review(): Promise<void> {
    const message = await this.refusal();
    if (message) for (const call of this.calls) call.abort(new NotApproved(message));
  }

  private refusal(): Promise<string | undefined> {
    if (this.checked?.revision !== revision)
      this.checked = { revision, refusal: this.check().catch(messageOf) };
    return this.checked.refusal;
  }

  /** The first request is in the ledger before it leaves. The count of the rest follows within a second. */
  private count(characters: number): Promise<void> {
    const { entry } = this;
    entry.until = Date.now();
    entry.requests = (entry.requests ?? 0) + 1;
    entry.characters = (entry.characters ?? 0) + characters;
    note(entry);
    return (this.recorded ??= record(Object.assign(entry, { at: entry.until })));
  }

  private async pass<T>(work: WorkerCall<T>, characters: number, signal?: AbortSignal): Promise<Outcome<T>> {
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    this.calls.add(call);
    busy.add(this);
    try {
      const message = await this.refusal();
      if (message) throw new NotApproved(message);
      await this.count(characters);
      const outcome = await callWorker(destinationOf(this.target.connection), work, call.signal);
      if (!outcome.ok && call.signal.reason instanceof NotApproved) throw call.signal.reason;
      return outcome;
    } catch (error) {
      if (error instanceof NotApproved) return { ok: false, action: 'stop', message: error.message };
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
      this.calls.delete(call);
      if (this.calls.size === 0) busy.delete(this);
    }
  }
}
export type { ModelChannel };

const about = (model: Model) => ({ destination: finalDestination(model), model: model.label });

async function targetOf(model: Model, key?: string): Promise<Target> {
  return { connection: model.connection, settings: model.settings, key: key ?? (await keyOf(model)) };
}

/** A channel for Locum's own fixed texts, such as a connection test. No case may be sent on it. */
export async function openTestChannel(model: Model, key?: string): Promise<ModelChannel> {
  const entry = newEntry({ kind: 'test', ...about(model) });
  return new ModelChannel(await targetOf(model, key), async () => policyRefusal(model, false), entry);
}

async function admit(given: CaseSet, model: Model, role: Role): Promise<void> {
  const set = (await setById(given.id)) ?? given;
  const destination = await missingApproval(set, model, role);
  if (destination) {
    throw new NotApproved(
      `“${set.name}” is private, and is not approved to go to the ${role} at ${destination}.`,
    );
  }
}

/** A channel for a case set, and for all that derives from it. It throws if the cases may not go there. */
export async function openChannel(set: CaseSet, model: Model, role: Role): Promise<ModelChannel> {
  await admit(set, model, role);
  const entry = newEntry({ kind: 'sent', roles: [role], ...about(model) }, set);
  return new ModelChannel(await targetOf(model), () => admit(set, model, role).then(() => undefined), entry);
}

/** For requests that travel to a model in a file. It throws if they may not. */
export async function passToFile(
  set: CaseSet,
  model: Model,
  role: Role,
  requests: ChatRequest[],
): Promise<void> {
  await admit(set, model, role);
  const characters = requests.reduce((total, request) => total + charactersIn(request), 0);
  const counts = { requests: requests.length, characters };
  await record(newEntry({ kind: 'batch', roles: [role], ...about(model), ...counts }, set));
}

export async function approve(setId: string, destination: string, roles = ROLES): Promise<void> {
  const set = await setById(setId);
  if (!set) throw new Error('This case set no longer exists.');
  const given = (await allApprovals()).filter(
    (each) => each.setId === setId && each.destination === destination,
  );
  const fresh = roles.filter((role) => !given.some((each) => each.roles.includes(role)));
  if (fresh.length === 0) return;
  const entry = newEntry({ kind: 'approved', destination, roles: fresh }, set);
  const approval = { id: entry.id, at: entry.at, setId, destination, roles: fresh };
  await addApproval(approval, [entries.put(ROOT, entry.id, entry)]);
  await reviewChannels();
}

/** Without a destination, all of a case set's. When it returns, the calls in flight have been aborted. */
export async function withdraw(setId: string, destination?: string): Promise<void> {
  const gone = (await allApprovals()).filter(
    (each) => each.setId === setId && each.destination === (destination ?? each.destination),
  );
  if (gone.length === 0) return;
  await removeApprovals(gone);
  await reviewChannels();
  const set = await setById(setId);
  for (const place of new Set(gone.map((each) => each.destination))) {
    await record(newEntry({ kind: 'withdrawn', destination: place }, set));
  }
}

export const endQuick = (): Promise<void> => withdraw(QUICK_SET.id);
