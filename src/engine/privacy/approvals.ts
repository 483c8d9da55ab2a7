import type { CaseSet } from '../../domain/case';
import { NotApproved } from '../../domain/errors';
import { destinationOf, isLoopback, type Model } from '../../domain/model';
import { type Approval, QUICK_SET, type Role } from '../../domain/privacy';
import { approvals } from '../../storage/collections/workspace';
import { type Change, ROOT, storeEvents, write } from '../../storage/store';
import { list as listModels } from '../models/store';
import { forbidden } from './policy';

let forQuick: Approval[] = [];
storeEvents.addEventListener('switch', () => (forQuick = []));

export const allApprovals = async (): Promise<Approval[]> => [...(await approvals.all(ROOT)), ...forQuick];

/** `also` lands with it, or not at all. */
export async function addApproval(approval: Approval, also: Change[]): Promise<void> {
  const isQuick = approval.setId === QUICK_SET.id;
  await write(isQuick ? also : [approvals.put(ROOT, approval.id, approval), ...also]);
  if (isQuick) forQuick.push(approval);
}

/** It only removes rows, which even a full disk allows. */
export async function removeApprovals(gone: Approval[]): Promise<void> {
  forQuick = forQuick.filter((approval) => !gone.includes(approval));
  await write(gone.map(({ id }) => approvals.remove(ROOT, id)));
}

/** The origin that a model's requests reach, and the one that it is known to pass them on to. */
function originsOf({ connection, forwardsTo }: Model): string[] {
  return [destinationOf(connection), forwardsTo].filter((origin) => origin !== undefined);
}

export const finalDestination = (model: Model): string | undefined => originsOf(model).at(-1);

export const policyRefusal = (model: Model, isPrivate: boolean): string | undefined =>
  originsOf(model)
    .map((origin) => forbidden(origin, isPrivate))
    .find(Boolean);

/** A run freezes its models, but what is known of where a server runs is as the user last left it. */
async function asKnownNow(model: Model): Promise<Model> {
  const origin = destinationOf(model.connection);
  const stored = (await listModels()).find(
    ({ id, connection }) =>
      id === model.id && destinationOf(connection) === origin && connection.name === model.connection.name,
  );
  if (!stored) return model;
  return {
    ...model,
    confirmedLocal: stored.confirmedLocal,
    forwardsTo: stored.forwardsTo ?? model.forwardsTo,
  };
}

/**
 * The destination that must be approved before these cases may go to this model, if there is one. It throws where
 * policy.json forbids what no approval can allow.
 */
export async function missingApproval(set: CaseSet, given: Model, role?: Role): Promise<string | undefined> {
  const model = await asKnownNow(given);
  const refusal = policyRefusal(model, set.private);
  if (refusal) throw new NotApproved(refusal);
  if (!set.private) return undefined;
  const approved = (await allApprovals())
    .filter(({ setId, roles }) => setId === set.id && (!role || roles.includes(role)))
    .map(({ destination }) => destination);
  const isHere = (origin: string): boolean =>
    isLoopback(origin) && origin !== model.forwardsTo && Boolean(model.confirmedLocal || model.forwardsTo);
  return originsOf(model).find((origin) => !isHere(origin) && !approved.includes(origin));
}
