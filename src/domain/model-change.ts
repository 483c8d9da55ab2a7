import { destinationOf, type Model } from './model';
import type { Role } from './privacy';
import { count, dateTime, number } from './words';

/** A model that was mended in mid-run, for the cases that were still open or had failed. */
export interface ModelChange {
  at: number;
  role: Role;
  before: Model;
  after: Model;
  cases: number;
  /** The lowest position among them. */
  first: number;
  /** The run also holds replies from before the change. */
  isMixed: boolean;
}

interface Aspect {
  name: string;
  of(model: Model): unknown;
  /** Its values are too long to show, or may be private. */
  isHidden?: boolean;
  /** It changes what the model decides, and not only whether it can reply. */
  altersJudgement?: boolean;
}

const ASPECTS: Aspect[] = [
  { name: 'model name', of: ({ connection }) => connection.name, altersJudgement: true },
  {
    name: 'model files',
    of: ({ connection }) => connection.options?.weights,
    isHidden: true,
    altersJudgement: true,
  },
  { name: 'address', of: ({ connection }) => destinationOf(connection) ?? 'this device' },
  {
    name: 'address’s path',
    of: ({ connection: { url } }) => url.replace(/^\w+:\/\/[^/]*/, ''),
    isHidden: true,
  },
  { name: 'kind of API', of: ({ connection }) => connection.provider },
  {
    name: 'connection options',
    of: ({ connection }) => JSON.stringify({ ...connection.options, weights: undefined }),
    isHidden: true,
  },
  { name: 'reply limit', of: ({ settings }) => settings.maxTokens },
  { name: 'context', of: ({ settings }) => settings.contextTokens },
  { name: 'temperature', of: ({ settings }) => settings.temperature, altersJudgement: true },
  { name: 'reasoning', of: ({ settings }) => settings.reasoning, altersJudgement: true },
  {
    name: 'system prompt',
    of: ({ settings }) => settings.systemPrompt || undefined,
    isHidden: true,
    altersJudgement: true,
  },
  { name: 'prices', of: ({ prices }) => JSON.stringify(prices), isHidden: true },
  { name: 'entry under Models', of: ({ id }) => id, isHidden: true },
];

type Pair = Pick<ModelChange, 'before' | 'after'>;

const differing = ({ before, after }: Pair): Aspect[] =>
  ASPECTS.filter(({ of }) => (of(before) ?? undefined) !== (of(after) ?? undefined));

const shown = (value: unknown): string =>
  typeof value === 'number' ? number(value) : String(value ?? 'the default');

/** Such as "its reply limit, from 100 to 2,000". */
export const differencesIn = (pair: Pair): string[] =>
  differing(pair).map(({ name, of, isHidden }) =>
    isHidden ? `its ${name}` : `its ${name}, from ${shown(of(pair.before))} to ${shown(of(pair.after))}`,
  );

export const judgesAlike = (before: Model, after: Model): boolean =>
  !differing({ before, after }).some(({ altersJudgement }) => altersJudgement);

/** Whether the run's replies come from what are in effect two models. */
export const mixesModels = ({ isMixed, before, after }: ModelChange): boolean =>
  isMixed && !judgesAlike(before, after);

export function changeSentence(change: ModelChange): string {
  const { at, role, before, cases, first, isMixed } = change;
  const which = `${count(cases, 'case')}, ${cases > 1 ? 'the first being ' : ''}number ${number(first + 1)} in the set`;
  const rest = isMixed
    ? `It applied to ${which}; earlier replies were kept.`
    : 'No earlier reply of its is in the results.';
  return `The ${role} ${before.label} was changed on ${dateTime(at)}: ${differencesIn(change).join('; ')}. ${rest}`;
}
