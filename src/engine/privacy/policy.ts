import { closedPolicy, destinationRefusal, type Policy } from '../../domain/policy';

let policy = closedPolicy('policy.json has not been read');

export function usePolicy(next: Policy): void {
  policy = next;
}

/** Why policy.json forbids an origin, if it does. */
export const forbidden = (origin: string, isPrivate = false): string | undefined =>
  destinationRefusal(policy, origin, isPrivate);
