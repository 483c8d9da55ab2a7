import type { CaseKind } from '../../../domain/case';
import type { KindFigures } from '../../../domain/figures';
import type { Run } from '../../../domain/run';
import type { Mark } from '../../../domain/scorer';
import { count, humanise, interval, number, percent } from '../../../domain/words';
import { kindFigures } from '../../../findings/figures';
import { headlineOf } from '../../../presentation/figures';
import {
  type CaseLines,
  FIGURE_NAMES,
  pageOf,
  type Selection,
  type TaskSection,
} from '../../../presentation/task-results';
import { scorerOf } from '../../../scorers';
import { taskOf } from '../../../scorers/tasks/pooling';
import { counted } from '../../../stats/case-scores';
import { grouped } from '../../../stats/grouped';
import { marksOf, remembered } from '../../runs/marks';
import { figuresOfRun } from '../../runs/read';
import { getRun } from '../../runs/store';
import { confusion, perLabel, selfConsistency } from './choices';
import { errorProfile } from './entities';
import { juryMarks } from './jury';
import { publishedRule } from './published';
import { figure, noteFor } from './shared';

const scoredOf = async (run: Run, kind: CaseKind): Promise<Mark[]> =>
  counted((await marksOf(run)).filter((mark) => mark.kind === kind)).flat();

/** The figures of each task, where a kind's cases belong to several. */
export const figuresByTask = (run: Run, kind: CaseKind): Promise<[task: string, figures: KindFigures][]> =>
  remembered(run, `tasks-${kind}`, async () => {
    const tasks = [...grouped(await scoredOf(run, kind), taskOf)];
    tasks.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    return tasks.length < 2
      ? []
      : tasks.map(([task, own]) => [
          humanise(task) || 'Other',
          kindFigures(kind, own, run.seed, scorerOf(kind)),
        ]);
  });

function unreadable(marks: Mark[]): TaskSection {
  const [none, several] = ['none', 'several'].map(
    (why) => marks.filter(({ detail }) => detail?.unread === why).length,
  );
  const title = 'Reading the replies';
  const unread = none! + several!;
  if (unread === 0)
    return {
      title,
      says: 'Locum could read an answer in every reply.',
    };
  return {
    title,
    says: `Of ${count(marks.length, 'reply', 'replies')}, ${number(none!)} gave no answer and ${number(several!)} gave several. They count as wrong.`,
    hint: 'Locum does not guess. Each case shows what was read in its reply.',
    lists: [{ label: 'Replies with no single answer', selection: 'unread' }],
  };
}

function further({ kind, others }: KindFigures): TaskSection | false {
  const estimates = new Map(others);
  const rows = Object.entries(FIGURE_NAMES).flatMap(([key, [name, meaning]]) => {
    const estimate = estimates.get(key);
    return estimate ? { cells: [name, percent(estimate.value), interval(estimate), meaning] } : [];
  });
  const hints: Partial<Record<CaseKind, string>> = {
    overlap:
      'These measure likeness to the reference, not correctness: read some answers before relying on them.',
    entities: 'Counts are pooled within each task, and the tasks’ figures are then averaged.',
  };
  const table = { head: ['Figure', 'Value', '95% interval', 'What it is'], rows };
  return rows.length > 0 && { title: 'Further figures', hint: hints[kind], table };
}

function byTask(tasks: [string, KindFigures][]): TaskSection | false {
  if (tasks.length === 0) return false;
  const extras = { precision: 'Precision', recall: 'Recall', chrf: 'chrF', published: 'Published rule' };
  const shown = Object.entries(extras).filter(([key]) =>
    tasks.some(([, { others }]) => new Map(others).has(key)),
  );
  const rows = tasks.map(([task, { score, scored, others }]) => {
    const more = shown.map(([key]) => new Map(others).get(key));
    return { cells: [task, number(scored), ...[score, ...more].map((each) => (each ? figure(each) : '–'))] };
  });
  const head = ['Task', 'Cases', headlineOf(tasks[0]![1]), ...shown.map(([, name]) => name)];
  return { title: 'Each task', table: { head, rows } };
}

/** What there is to say about one kind of case in a run, beyond its headline. */
export async function sections(runId: string, kind: CaseKind): Promise<TaskSection[]> {
  const run = await getRun(runId);
  const marks = await scoredOf(run, kind);
  const figures = (await figuresOfRun(run)).kinds.find((own) => own.kind === kind);
  if (!figures || marks.length === 0 || kind === 'rubric') return [];
  const { vote, published, published_bleu, unread } = Object.fromEntries(figures.others);
  return [
    unread && unreadable(marks),
    kind === 'jury' && juryMarks(marks, run),
    further(figures),
    byTask(await figuresByTask(run, kind)),
    vote && selfConsistency(marks, vote),
    (kind === 'choice' || kind === 'label') && confusion(marks),
    (kind === 'label' || kind === 'multilabel') && perLabel(marks),
    kind === 'entities' && errorProfile(marks),
    published && publishedRule(marks, published, published_bleu),
  ].flatMap((section) => section || []);
}

export async function selected(
  runId: string,
  kind: CaseKind,
  selection: Selection,
  offset: number,
): Promise<CaseLines> {
  const lines = (await scoredOf(await getRun(runId), kind)).flatMap((mark) => {
    const [{ position, repeat, caseId, title }, note] = [mark, noteFor(selection, mark)];
    return note ? { position, repeat, caseId, title, note } : [];
  });
  return pageOf(
    lines.sort((a, b) => a.position - b.position),
    offset,
  );
}
