import { appliedSettings, type Tunable, unapplied } from './adjustments';
import type { CaseSet } from './case';
import type { Model, ModelSettings } from './model';
import type { RunHeader } from './run';
import { count, dateTime, dollars, number } from './words';

type Fact = [name: string, value: string | false | undefined];

const tuning = (settings: ModelSettings): Record<Tunable, string | 0 | undefined> => ({
  temperature: `temperature ${settings.temperature ?? 'left to the model'}`,
  maxTokens: settings.maxTokens && `replies of up to ${count(settings.maxTokens, 'token')}`,
  contextTokens: settings.contextTokens && `a context of ${count(settings.contextTokens, 'token')}`,
  reasoning: settings.reasoning && `reasoning ${settings.reasoning}`,
});

/** What was asked of a model and not applied, in words; empty if all was. */
export const unappliedText = (model: Model): string =>
  unapplied(model)
    .map((name) => tuning(model.settings)[name])
    .join(', ');

/** Words about a model's settings, followed by any that were not applied. */
export const qualified = (text: string, model: Model): string =>
  unappliedText(model) ? `${text} (not applied: ${unappliedText(model)})` : text;

function modelFacts(role: string, model: Model): Fact[] {
  const { label, connection, settings } = model;
  const tuned = Object.values(tuning(appliedSettings(model)));
  const where = connection.url ? `at ${new URL(connection.url).origin}` : 'on this device';
  return [
    [role, `${label === connection.name ? '' : `${label}: `}${connection.name} ${where}`],
    [`${role} settings`, qualified(tuned.filter(Boolean).join(', '), model)],
    [`${role} system prompt`, settings.systemPrompt],
  ];
}

function gradingOf({ grading: { mode, audited, template, promptId } }: RunHeader): string {
  const prompt = template ? 'HealthBench’s published template' : `Locum’s prompt (${promptId})`;
  const calls =
    mode === 'quick' ? `Quick, with ${count(audited ?? 0, 'case')} audited` : 'One call for each criterion';
  return `${calls}, using ${prompt}`;
}

/** How a run was set up, in words, for the screen and the report. */
export function setupFacts(run: RunHeader, set: CaseSet, spent?: number): [name: string, value: string][] {
  const version = set.versions.find(({ id }) => id === run.versionId)!;
  const { candidate, graders, versionsSeen } = run;
  const facts: Fact[] = [
    ['Date', dateTime(run.createdAt)],
    ['Case set', `${set.name}, version ${version.number} (${set.private ? 'private' : 'public'})`],
    ['Cases', `${number(run.cases)} of ${number(version.count)}, in random order from seed ${run.seed}`],
    ['Tries at each case', String(run.repeats)],
    ...(candidate ? modelFacts('Candidate', candidate) : [['Answers', 'Imported'] satisfies Fact]),
    ['Candidate version', versionsSeen.candidate.join(', ')],
    ['Reused answers', run.regradeOf && 'These answers were stored earlier, and graded anew in this run'],
    ['Task prompt', run.prompt && `${run.prompt.style}${run.prompt.template ? ', in your own wording' : ''}`],
    ...graders.flatMap((grader, n) => modelFacts(graders.length > 1 ? `Grader ${n + 1}` : 'Grader', grader)),
    ['Grader version', versionsSeen.grader.join(', ')],
    ['Imported verdicts', run.importedGrader],
    ['Grading', graders.length > 0 && Boolean(version.kinds.rubric) && gradingOf(run)],
    ['Spent', spent !== undefined && dollars(spent)],
    ['Fingerprint of the cases', version.fingerprint],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}
