import type { CaseSet } from '../../domain/case';
import { isLoopback, type Model } from '../../domain/model';
import { QUICK_SET, type Role, ROLES } from '../../domain/privacy';
import { ROOT } from '../../storage/store';
import { list as listSets, unsavedSets } from '../cases/store';
import { list as listModels } from '../models/store';
import { allApprovals, finalDestination, policyRefusal } from './approvals';
import { forbidden } from './policy';

/** Where data can go at this moment. */
export interface Reach {
  /** Approved for some private case set. */
  private: string[];
  /** Of the other models that are not on this computer, to which only public cases can go. */
  public: string[];
}

export interface SetDestinations {
  set: CaseSet;
  destinations: { destination: string; models: Model[]; approved: Role[]; at?: number; refusal?: string }[];
}

function isAway(model: Model): boolean {
  const destination = finalDestination(model);
  return destination !== undefined && !(isLoopback(destination) && model.confirmedLocal && !model.forwardsTo);
}

const privateSets = async (): Promise<CaseSet[]> =>
  [...(await listSets()), ...(await unsavedSets.all(ROOT))].filter((set) => set.private);

export async function reach(): Promise<Reach> {
  const ids = new Set([QUICK_SET, ...(await privateSets())].map(({ id }) => id));
  const approved = (await allApprovals())
    .filter(({ setId, destination }) => ids.has(setId) && !forbidden(destination, true))
    .map(({ destination }) => destination);
  const others = (await listModels())
    .filter((model) => isAway(model) && !policyRefusal(model, false))
    .map((model) => finalDestination(model)!)
    .filter((destination) => !approved.includes(destination));
  return { private: [...new Set(approved)].sort(), public: [...new Set(others)].sort() };
}

/** For each private case set, the destinations that are approved and those that could be. */
export async function destinations(): Promise<SetDestinations[]> {
  const away = (await listModels()).filter(isAway);
  const approvals = await allApprovals();
  return (await privateSets()).map((set) => {
    const own = approvals.filter(({ setId }) => setId === set.id);
    const all = new Set([
      ...own.map(({ destination }) => destination),
      ...away.map((each) => finalDestination(each)!),
    ]);
    const describe = (destination: string): SetDestinations['destinations'][number] => {
      const given = own.filter((each) => each.destination === destination);
      return {
        destination,
        models: away.filter((model) => finalDestination(model) === destination),
        approved: ROLES.filter((role) => given.some(({ roles }) => roles.includes(role))),
        at: given.length > 0 ? Math.max(...given.map(({ at }) => at)) : undefined,
        refusal: forbidden(destination, true),
      };
    };
    return { set, destinations: [...all].map(describe) };
  });
}
