import type { Model } from '../../domain/model';
import { GREETING, listedAs, type ListedModel, type Reply } from '../../domain/provider';
import { ADVICE } from '../../providers/http/failure';
import { openTestChannel } from '../privacy/gate';
import { forbidden } from '../privacy/policy';
import { listPrices } from './prices';
import { keyOf, list, save } from './store';
import { beginTrial, timedCall } from './trial';

/** A model as it stands in the form. */
export interface Draft {
  model: Model;
  /** As typed; empty for none. */
  key: string;
  /** The stored model whose key serves if none is typed, and the address is still the same. */
  keyFrom?: string;
}

export interface Tested {
  listed?: ListedModel[];
  result: { reply: Reply; seconds: number } | { fault: string };
}

async function keyFor({ model, key, keyFrom }: Draft): Promise<string> {
  const typed = key.trim().replace(/^Bearer\s+/i, '');
  return typed || (keyFrom && (await keyOf({ ...model, id: keyFrom }))) || '';
}

/** The gate reads `forwardsTo` on the model; the provider forwards only where its options say the same. */
function forwarding(model: Model, forwardsTo: string | undefined): Model {
  const options = Object.entries({ ...model.connection.options, forwardsTo }).filter(([, value]) => value);
  const connection = { ...model.connection, options: Object.fromEntries(options) as Record<string, string> };
  return { ...model, forwardsTo, connection };
}

export async function offered(draft: Draft): Promise<ListedModel[]> {
  const channel = await openTestChannel(draft.model, await keyFor(draft));
  const listed = await channel.list(beginTrial(draft.model));
  if (!listed.ok) throw new Error(listed.message);
  return listed.value;
}

/** Asks for one word, with the model's own settings. No case is sent. */
export async function test(draft: Draft): Promise<Tested> {
  const [key, signal] = [await keyFor(draft), beginTrial(draft.model)];
  const listing = await (await openTestChannel(draft.model, key)).list(signal);
  // OpenAI shows a browser that a key is bad only when it is asked for its list.
  if (!listing.ok && listing.message.startsWith(ADVICE.key)) return { result: { fault: listing.message } };
  const listed = listing.ok ? listing.value : undefined;
  const model = listed
    ? forwarding(draft.model, listedAs(listed, draft.model.connection.name)?.forwardsTo)
    : draft.model;
  const outcome = await timedCall(await openTestChannel(model, key), model, GREETING, signal);
  if (!outcome.ok) return { listed, result: { fault: outcome.message } };
  return { listed, result: { reply: outcome.value, seconds: outcome.seconds } };
}

const behaviour = ({ connection, settings }: Model): string => JSON.stringify([connection, settings]);

/** Stores the form. What was measured of a model no longer holds once its connection or settings change. */
export async function saveDraft(draft: Draft): Promise<void> {
  const model = forwarding(draft.model, draft.model.forwardsTo);
  const { url } = model.connection;
  const refusal = url && forbidden(new URL(url).origin);
  if (refusal) throw new Error(refusal);
  const all = await list();
  if (all.some(({ id, label }) => id !== model.id && label.toLowerCase() === model.label.toLowerCase()))
    throw new Error(`You already have a model called “${model.label}”. Give this one another name in Locum.`);

  const same = all.find((other) => other.id === model.id && behaviour(other) === behaviour(model));
  const prices = model.ownPrices ? model.prices : await listPrices(model);
  await save({ ...model, prices, speed: same?.speed, check: same?.check }, await keyFor(draft));
}
