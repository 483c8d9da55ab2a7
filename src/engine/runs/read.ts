import type { Case, CaseKind, CaseSet } from '../../domain/case';
import type { Caution } from '../../domain/caution';
import type { Figures } from '../../domain/figures';
import {
  type Attempt,
  blankAttempt,
  type Run,
  type RunHeader,
  type Verdict,
  type Wait,
} from '../../domain/run';
import { isQuick, type Mark } from '../../domain/scorer';
import { runCautions } from '../../findings/run-cautions';
import { verdictOn } from '../../scorers/rubric';
import { byCase, counted } from '../../stats/case-scores';
import { caseAt, get as getSet } from '../cases/store';
import { recipientsOf } from './calls';
import { jobOf, unsavedCause } from './control';
import { figuresOfMarks } from './figures';
import { rateLimiterOf } from './rate-limiter';
import { marksOf, remembered } from './marks';
import { spentBy } from './spending';
import { allRuns, attemptId, attempts, getRun, headerOf, runsOfGroup } from './store';

export interface RunSummary {
  run: RunHeader;
  set: CaseSet;
  figures: Figures;
  /** Those of its findings that need nothing but the run itself. */
  cautions: Caution[];
}

export const figuresOfRun = (run: Run): Promise<Figures> =>
  remembered(run, 'figures', async () => figuresOfMarks(await marksOf(run), run));

async function summaryOf(run: Run): Promise<RunSummary> {
  const header = { ...headerOf(run), cause: unsavedCause(run.group) ?? run.cause };
  const figures = await figuresOfRun(run);
  return { run: header, set: await getSet(run.setId), figures, cautions: runCautions(header, figures) };
}

export const summary = async (id: string): Promise<RunSummary> => summaryOf(await getRun(id));

/** Newest first. */
export async function list(setId?: string): Promise<RunSummary[]> {
  const summaries = [];
  for (const run of await allRuns()) if (!setId || run.setId === setId) summaries.push(await summaryOf(run));
  return summaries;
}

export interface Progress {
  runs: RunHeader[];
  /** Tries at a case, over all the group's runs. */
  done: number;
  total: number;
  /** Absent where no price is known. */
  spent?: number;
  secondsLeft?: number;
  rateLimited: boolean;
  waits: Wait[];
  /** While it pauses, the calls that are still in flight. */
  finishing?: number;
}

export async function progress(group: string): Promise<Progress> {
  const runs = await runsOfGroup(group);
  const marks = (await Promise.all(runs.map(marksOf))).flat();
  const left = marks.filter(({ pending }) => pending).length;
  const job = jobOf(group);
  const { waits = [], finishing } = job ?? {};
  const isSteady =
    waits.length === 0 && finishing === undefined && runs.every(({ state }) => state !== 'paused');
  return {
    runs: runs.map((run) => ({ ...headerOf(run), cause: unsavedCause(group) ?? run.cause })),
    done: marks.length - left,
    total: marks.length,
    spent: (await spentBy(runs))?.dollars,
    secondsLeft: isSteady ? job?.pace.secondsFor(left) : undefined,
    waits,
    finishing,
    rateLimited: runs.flatMap(recipientsOf).some(([model]) => rateLimiterOf(model).isLimited),
  };
}

export type Flag = 'unscored' | 'empty' | 'refused' | 'cut-off' | 'penalised' | 'safety' | 'quick' | 'extra';

export interface CaseFilter {
  text?: string;
  tag?: string;
  kind?: CaseKind;
  /** `scored` is the cases that the score rests on. */
  show?: Flag | 'scored';
  order?: 'lowest' | 'highest' | 'file';
}

export interface CaseRow extends Pick<Mark, 'position' | 'caseId' | 'title' | 'tags' | 'unscored'> {
  /** The mean of the tries; under a criterion tag, of that tag's criteria. */
  score: number | null;
  flags: Flag[];
}

function rowOf(tries: Mark[], tag: string | undefined): CaseRow {
  const { position, caseId, title, tags } = tries[0]!;
  const unscored = tries.find((mark) => mark.unscored)?.unscored;
  const total = tries.reduce(
    (sum, { parts, score }) => sum + ((tag ? parts?.[tag] : undefined) ?? score ?? 0),
    0,
  );
  const flags = {
    safety: tries.some(({ safety }) => safety?.some(({ failed }) => failed)),
    penalised: tries.some(({ met, points }) => points?.some((worth, n) => worth < 0 && met?.[n])),
    refused: tries.some(({ finish }) => finish === 'refused'),
    'cut-off': tries.some(({ finish }) => finish === 'cut-off'),
    empty: tries.some(({ empty }) => empty),
    unscored: unscored !== undefined,
    quick: tries.some(isQuick),
    extra: tries.some(({ extra }) => extra),
  };
  const raised = (Object.keys(flags) as CaseRow['flags']).filter((flag) => flags[flag]);
  return {
    position,
    caseId,
    title,
    tags,
    unscored,
    score: unscored ? null : total / tries.length,
    flags: raised,
  };
}

async function filtered(
  id: string,
  { text, tag, kind, show, order = 'lowest' }: CaseFilter,
): Promise<CaseRow[]> {
  const words = text?.trim().toLowerCase();
  const sign = order === 'highest' ? -1 : 1;
  const rank = ({ score }: CaseRow): number => (order === 'file' ? 0 : score === null ? 1e9 : sign * score);
  const marks = (await marksOf(await getRun(id))).filter((mark) => !kind || mark.kind === kind);
  return (show === 'scored' ? counted(marks) : byCase(marks))
    .filter(([mark]) => !tag || mark!.tags.includes(tag) || Object.hasOwn(mark!.parts ?? {}, tag))
    .map((tries) => rowOf(tries, tag))
    .filter((row) => !show || show === 'scored' || row.flags.includes(show))
    .filter((row) => !words || `${row.caseId} ${row.title}`.toLowerCase().includes(words))
    .sort((a, b) => rank(a) - rank(b) || a.position - b.position);
}

export async function caseRows(
  id: string,
  filter: CaseFilter,
  offset: number,
  limit: number,
): Promise<{ rows: CaseRow[]; total: number }> {
  const rows = await filtered(id, filter);
  return { rows: rows.slice(offset, offset + limit), total: rows.length };
}

export interface Try {
  attempt: Attempt;
  mark: Mark;
  /** Per criterion, the verdict that counts. */
  verdicts: (Verdict | undefined)[];
}

export interface CaseDetail {
  run: RunHeader;
  item: Case;
  tries: Try[];
  /** The neighbours' positions in the filtered list. */
  previous?: number;
  next?: number;
}

export async function caseDetail(id: string, position: number, filter: CaseFilter = {}): Promise<CaseDetail> {
  const run = await getRun(id);
  const marks = (await marksOf(run)).filter((mark) => mark.position === position);
  if (marks.length === 0) throw new Error('This case is not part of the run.');
  const item = await caseAt(run.versionId, position);
  const tries = marks.map(async (mark) => {
    const attempt = (await attempts.get(id, attemptId(mark))) ?? blankAttempt(position, mark.repeat);
    const verdicts = item.kind === 'rubric' ? item.criteria.map((_, n) => verdictOn(n, attempt, run)) : [];
    return { attempt, mark, verdicts };
  });
  const order = (await filtered(id, filter)).map((row) => row.position);
  const at = order.indexOf(position);
  const neighbours = at < 0 ? {} : { previous: order[at - 1], next: order[at + 1] };
  return { run: headerOf(run), item, tries: await Promise.all(tries), ...neighbours };
}
