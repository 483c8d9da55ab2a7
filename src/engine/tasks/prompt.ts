import type { Case, CaseSet, Turn } from '../../domain/case';
import { isPurged } from '../../domain/purged';
import type { Example, PromptStyle, TaskCase } from '../../domain/task';
import { ask, DEFAULT_TEMPLATE, exampleOf, formatOf, questionOf, taskKey } from '../../scorers/tasks/prompt';
import { grouped } from '../../stats/grouped';
import { shuffled } from '../../stats/random';
import { caseAt, casesOf, get as getSet, list as allSets } from '../cases/store';
import { getRun } from '../runs/store';

const EXAMPLES = 3;

const isTask = (item: Case): item is TaskCase => item.kind !== 'rubric' && !isPurged(item);
const tasksOf = async (versionId: string): Promise<TaskCase[]> => (await casesOf(versionId)).filter(isTask);

export interface PromptChoices {
  /** Locum's wording for each style, to start an edit from. */
  templates: Record<PromptStyle['style'], string>;
  hasFileExamples: boolean;
  /** Where solved examples may come from: this set, then public ones with the same kinds of case. */
  sources: Pick<CaseSet, 'id' | 'name'>[];
}

export async function promptChoices(versionId: string): Promise<PromptChoices> {
  const cases = await tasksOf(versionId);
  const templateOf = (style: PromptStyle['style']): string => {
    const [format, ...others] = new Set(cases.map((item) => formatOf(item, style)));
    return DEFAULT_TEMPLATE.replace('{format}', (slot) => (others.length > 0 ? slot : (format ?? '')))
      .replace('{examples}\n\n', (slot) => (style === 'few-shot' ? slot : ''))
      .replace('{instruction}\n\n', (slot) => (cases.some(({ instruction }) => instruction) ? slot : ''))
      .replace('\n\n{options}', (slot) =>
        cases.some((item) => 'options' in item || 'labels' in item) ? slot : '',
      )
      .trim();
  };
  const sets = await allSets();
  const own = sets.find(({ versions }) => versions.some(({ id }) => id === versionId))!;
  const kinds = [...new Set(cases.map(({ kind }) => kind))];
  const alike = sets.filter(
    (set) => set !== own && !set.private && kinds.every((kind) => set.versions.at(-1)!.kinds[kind]),
  );
  return {
    templates: {
      direct: templateOf('direct'),
      reasoned: templateOf('reasoned'),
      'few-shot': templateOf('few-shot'),
    },
    hasFileExamples: cases.every(({ examples }) => examples?.length),
    sources: [own, ...alike].map(({ id, name }) => ({ id, name })),
  };
}

/** Three solved cases for each task, the same every time. From another set, none repeats a scored question. */
export async function drawExamples(versionId: string, setId: string): Promise<Example[]> {
  const scored = await tasksOf(versionId);
  const { versions } = await getSet(setId);
  const isOwn = versions.some(({ id }) => id === versionId);
  const asked = new Set(isOwn ? [] : scored.map(questionOf));
  const offered = isOwn ? scored : await tasksOf(versions.at(-1)!.id);
  const usable = offered
    .filter((item) => !asked.has(questionOf(item)))
    .flatMap((item) => exampleOf(item) ?? []);
  const byTask = grouped(shuffled(usable, 1), ({ task }) => task);
  return [...new Set(scored.map(taskKey))].flatMap((task) => {
    const examples = byTask.get(task) ?? [];
    if (examples.length > (isOwn ? EXAMPLES : 0)) return examples.slice(0, EXAMPLES);
    throw new Error(
      isOwn
        ? `Each task needs more than ${EXAMPLES} cases with answers, so that some are left to score.`
        : 'That case set has no solved cases of this task that are not also being scored.',
    );
  });
}

/** Checks a run's prompt, and returns the test of whether a case may be scored: no example may. */
export async function scorableWith(
  prompt: PromptStyle | undefined,
  setId: string,
): Promise<(item: Case) => boolean> {
  if (prompt?.template !== undefined && !prompt.template.includes('{question}'))
    throw new Error('The prompt needs {question}, where each case goes.');
  if (prompt?.style !== 'few-shot' || !prompt.examples) return () => true;
  const source = prompt.examplesFrom && (await getSet(prompt.examplesFrom));
  if (source && source.private && source.id !== setId)
    throw new Error('The prompt’s examples come from another, private case set. Choose them again.');
  const shown = new Set(prompt.examples.map(({ input }) => input));
  return (item) => !isTask(item) || !shown.has(exampleOf(item)?.input ?? '');
}

/** What the first case that would be scored is sent as. */
export async function previewPrompt(
  versionId: string,
  prompt: PromptStyle = { style: 'direct' },
): Promise<Turn[]> {
  const isScorable = await scorableWith({ ...prompt, examplesFrom: undefined }, '');
  const item = (await tasksOf(versionId)).find(isScorable);
  return item ? ask(item, { prompt }) : [];
}

export async function promptSent(runId: string, position: number): Promise<Turn[]> {
  const run = await getRun(runId);
  const item = await caseAt(run.versionId, position);
  return isTask(item) ? ask(item, run) : [];
}
