import { isLoopback } from './model';

/** Origins, in which `*.` stands for any subdomain. */
export type Origins = 'any' | string[];

/** What IT allows, from policy.json. */
export interface Policy {
  /** Where any request to a model may go. */
  destinations: Origins;
  /** Those of them that a user may approve for private cases. */
  privateDestinations: Origins;
  /** Where model weights may come from. */
  downloads: Origins;
  /** Whether servers on this computer may be used. */
  loopback: boolean;
  /** The longest idle time that a user may choose. */
  lockAfterMinutes?: number;
  /** Whom to ask. */
  contact?: string;
  /** Why policy.json could not be used. */
  problem?: string;
}

export const closedPolicy = (problem: string): Policy => ({
  destinations: [],
  privateDestinations: [],
  downloads: [],
  loopback: true,
  problem,
});

const ORIGIN = /^https?:\/\/((\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d+)?\/?$/i;

function originsIn(value: unknown, name: string): Origins {
  if (value === 'any') return value;
  if (!Array.isArray(value)) throw new Error(`“${name}” must be "any" or a list of origins`);
  return value.map((entry) => {
    if (typeof entry !== 'string' || !ORIGIN.test(entry)) {
      throw new Error(
        `“${name}” holds ${JSON.stringify(entry)}, which is not an origin like https://example.org`,
      );
    }
    return new URL(entry.replace('//*.', '//')).origin.replace('//', entry.includes('*') ? '//*.' : '//');
  });
}

function read(text: string): Policy {
  const {
    version,
    destinations,
    privateDestinations = destinations,
    downloads = [],
    loopback = true,
    lockAfterMinutes,
    contact,
    ...unknown
  } = JSON.parse(text);
  // A misspelt limit must not pass for no limit.
  const [stray] = Object.keys(unknown);
  if (version !== 1) throw new Error('this Locum reads only "version": 1');
  if (stray !== undefined) throw new Error(`“${stray}” is not a setting`);
  if (typeof loopback !== 'boolean') throw new Error('“loopback” must be true or false');
  if (contact !== undefined && typeof contact !== 'string') throw new Error('“contact” must be text');
  if (lockAfterMinutes !== undefined && !(Number.isInteger(lockAfterMinutes) && lockAfterMinutes > 0)) {
    throw new Error('“lockAfterMinutes” must be a whole number, 1 or more');
  }
  return {
    destinations: originsIn(destinations, 'destinations'),
    privateDestinations: originsIn(privateDestinations, 'privateDestinations'),
    downloads: originsIn(downloads, 'downloads'),
    loopback,
    lockAfterMinutes,
    contact,
  };
}

export function parsePolicy(text: string | undefined): Policy {
  if (text === undefined) return closedPolicy('policy.json is missing');
  try {
    return read(text);
  } catch (error) {
    return closedPolicy(`policy.json is broken (${(error as Error).message})`);
  }
}

function covers(entry: string, origin: string): boolean {
  const [scheme, domain] = entry.split('*') as [string, string?];
  return domain === undefined ? entry === origin : origin.startsWith(scheme) && origin.endsWith(domain);
}

function refusal(policy: Policy, origin: string, origins: Origins, what: string): string | undefined {
  const isAllowed = isLoopback(origin)
    ? policy.loopback
    : origins === 'any' || origins.some((entry) => covers(entry, origin));
  if (isAllowed) return undefined;
  const cause = policy.problem ? `${policy.problem}, so Locum` : 'Your organisation’s policy';
  return `${cause} does not allow ${what} ${origin}. Ask ${policy.contact ?? 'your IT department'}.`;
}

/** Why requests may not go to an origin, if they may not. */
export const destinationRefusal = (policy: Policy, origin: string, isPrivate = false): string | undefined =>
  refusal(policy, origin, policy.destinations, 'requests to') ??
  (isPrivate ? refusal(policy, origin, policy.privateDestinations, 'private cases to go to') : undefined);

export const downloadRefusal = (policy: Policy, origin: string): string | undefined =>
  refusal(policy, origin, policy.downloads, 'downloads from');
