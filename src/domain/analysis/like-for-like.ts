import { appliedSettings } from '../adjustments';
import type { CaseKind } from '../case';
import type { Model, ModelSettings } from '../model';
import { mixesModels } from '../model-change';
import type { Role } from '../privacy';
import type { Run } from '../run';
import { qualified, unappliedText } from '../setup';
import { count, number } from '../words';

/** One way in which the runs were not set up alike. */
export interface Difference {
  /** For those that are treated apart. */
  code?: 'cases' | 'examples';
  what: string;
  /** One for each run, in order. */
  values: string[];
  /** The scores are on different scales, so no winner is named. Regrading with one grader mends it. */
  decisive: boolean;
}

interface Facet extends Pick<Difference, 'code' | 'what'> {
  /** Undefined where a run does not say, which is no difference. */
  of(run: Run): string | undefined;
  /** In place of a value that must not be shown, or that would mislead alone. */
  shown?(run: Run): string;
  decisive?: boolean;
  /** Runs that were graded together met the same service, whichever of its versions each happened to see. */
  acrossGroups?: boolean;
}

const DEFAULT = 'the model’s default';

/** What the provider calls the grader: a label can be changed, or used twice. */
export const graderModel = ({ graders, importedGrader }: Pick<Run, 'graders' | 'importedGrader'>): string =>
  graders
    .map(({ connection, label }) => connection.name || label)
    .sort()
    .join(', ') ||
  importedGrader ||
  'not recorded';

const settingsText = ({ temperature, reasoning, systemPrompt }: ModelSettings): string =>
  [
    `temperature ${temperature ?? 'default'}`,
    `reasoning ${reasoning ?? 'default'}`,
    systemPrompt ? `system prompt “${systemPrompt}”` : 'no system prompt',
  ].join(', ');

const askedText = (model: Model): string => qualified(settingsText(model.settings), model);

const joined = (values: string[]): string | undefined => [...new Set(values)].sort().join('; ') || undefined;

/** Its scores rest on two models, or two ways of judging. */
const changedIn = (role: Role, { changes = [] }: Run): string =>
  changes.some((change) => change.role === role && mixesModels(change)) ? 'yes' : 'no';

const GRADING: Facet[] = [
  { what: 'Grader changed in mid-run', of: (run) => changedIn('grader', run), decisive: true },
  { what: 'Grader', of: graderModel, decisive: true },
  {
    what: 'Grader version',
    of: ({ versionsSeen }) => joined(versionsSeen.grader),
    decisive: true,
    acrossGroups: true,
  },
  {
    what: 'Grader settings',
    of: ({ graders }) => joined(graders.map(({ settings }) => settingsText(settings))),
    shown: ({ graders }) => joined(graders.map(askedText)) ?? 'not recorded',
    decisive: true,
  },
  // Not decisive: one run may have met a sign of it that the other has not.
  {
    what: 'Grader settings not applied',
    of: ({ graders }) => joined(graders.map((grader) => unappliedText(grader) || 'none known')),
  },
  {
    what: 'Grader prompt',
    of: ({ graders, grading }) => (graders.length > 0 ? grading.promptId : undefined),
    decisive: true,
  },
  {
    what: 'Scoring',
    of: ({ grading }) => (grading.mode === 'quick' ? 'quick grading' : 'one call for each criterion'),
    decisive: true,
  },
  {
    what: 'Grader address',
    of: ({ graders }) => joined(graders.map(({ connection }) => connection.url || 'this device')),
  },
];

const sampling = (what: string, of: (settings: ModelSettings) => string): Facet => ({
  what,
  of: ({ candidate }) => candidate && of(appliedSettings(candidate)),
});

const ASKING: Facet[] = [
  { what: 'Answers', of: ({ candidate }) => (candidate ? 'asked by Locum' : 'imported, settings unknown') },
  { what: 'Model changed in mid-run', of: (run) => changedIn('candidate', run) },
  sampling('Temperature', ({ temperature }) => String(temperature ?? DEFAULT)),
  sampling('Answer limit', ({ maxTokens }) => (maxTokens ? count(maxTokens, 'token') : DEFAULT)),
  sampling('Context size', ({ contextTokens }) => (contextTokens ? count(contextTokens, 'token') : DEFAULT)),
  sampling('Reasoning', ({ reasoning }) => reasoning ?? DEFAULT),
  sampling('System prompt', ({ systemPrompt }) => systemPrompt || 'none'),
  { what: 'Tries at each case', of: ({ repeats }) => number(repeats) },
];

const PROMPTING: Facet[] = [
  { what: 'Prompt style', of: ({ prompt }) => prompt?.style ?? 'direct' },
  { what: 'Prompt wording', of: ({ prompt }) => prompt?.template ?? 'Locum’s own' },
  {
    code: 'examples',
    what: 'Worked examples',
    of: ({ prompt }) => JSON.stringify(prompt?.examples ?? []),
    // They may be private cases, and what differs goes into the report.
    shown: ({ prompt }) => count(prompt?.examples?.length ?? 0, 'example'),
  },
];

const LONGEST = 160;

const abridged = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

export const isGraded = (kind: CaseKind): boolean => kind === 'rubric' || kind === 'jury';

/** What differs, besides the cases, in how these runs asked and scored one kind of case. */
export function differencesOf(runs: Run[], kind: CaseKind): Difference[] {
  const facets = [...(isGraded(kind) ? GRADING : []), ...ASKING, ...(kind === 'rubric' ? [] : PROMPTING)];
  return facets.flatMap(({ code, what, of, shown, decisive = false, acrossGroups }) => {
    if (acrossGroups && runs.every(({ group }) => group === runs[0]!.group)) return [];
    const values = runs.map(of);
    if (new Set(values.filter((value) => value !== undefined)).size < 2) return [];
    const texts = runs.map((run) => abridged(shown?.(run) ?? of(run) ?? 'not recorded'));
    const variants = [...new Set(values)];
    const numbered = texts.map((text, index) => `${text} (variant ${variants.indexOf(values[index]) + 1})`);
    return [{ code, what, values: new Set(texts).size < variants.length ? numbered : texts, decisive }];
  });
}

export const gradedAlike = (one: Run, other: Run, kind: CaseKind): boolean =>
  !differencesOf([one, other], kind).some(({ decisive }) => decisive);
