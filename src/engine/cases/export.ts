import * as findings from '../findings';
import type { Case, RubricCase } from '../../domain/case';
import { isPurged } from '../../domain/purged';
import { blankAttempt } from '../../domain/run';
import type { RunRecord } from '../../reports/export-tables';
import { scorerOf } from '../../scorers';
import { verdictOn } from '../../scorers/rubric';
import { marksOf } from '../runs/marks';
import { attemptId, attempts, getRun } from '../runs/store';
import type { Place } from './browse';
import { casesOf, get } from './store';

const tables = () => import('../../formats/writers/tables');
const writers = () => import('../../formats/writers/cases');

async function casesAt({ setId, version }: Place): Promise<Case[]> {
  const { versions } = await get(setId);
  const { id } = versions.find(({ number }) => number === version) ?? versions.at(-1)!;
  return (await casesOf(id)).filter((item) => !isPurged(item));
}

export async function template(): Promise<Blob> {
  const { templateTables } = await import('../../formats/writers/template');
  return (await tables()).writeWorkbook(templateTables());
}

export async function exportCases(place: Place, format: 'jsonl' | 'xlsx'): Promise<Blob> {
  const cases = await casesAt(place);
  if (!cases.every((item): item is RubricCase => item.kind === 'rubric' && !item.judged))
    throw new Error('Only cases with a rubric can be written in this layout.');
  const { caseTable, writeHealthBench } = await writers();
  return format === 'jsonl' ? writeHealthBench(cases) : (await tables()).writeWorkbook([caseTable(cases)]);
}

export async function exportQuestions(setId: string, format: 'xlsx' | 'csv'): Promise<Blob> {
  const table = (await writers()).questionTable(await casesAt({ setId }), (item) =>
    scorerOf(item.kind).ask(item, {}),
  );
  const { writeCsv, writeWorkbook, LONGEST_CELL } = await tables();
  if (format === 'csv') return writeCsv(table);
  const long = table.rows.find((row) => String(row[1]).length > LONGEST_CELL);
  if (long) throw new Error(`Case “${long[0]}” is too long for an Excel cell. Choose CSV.`);
  return writeWorkbook([table]);
}

async function recordOf(runId: string): Promise<RunRecord> {
  const run = await getRun(runId);
  const cases = await casesOf(run.versionId);
  const stored = new Map((await attempts.all(runId)).map((attempt) => [attemptId(attempt), attempt]));
  const tries = (await marksOf(run))
    .filter((mark) => !isPurged(mark))
    .toSorted((a, b) => a.position - b.position || a.repeat - b.repeat)
    .map((mark) => {
      const item = cases[mark.position]!;
      const attempt = stored.get(attemptId(mark)) ?? blankAttempt(mark.position, mark.repeat);
      const verdicts =
        item.kind === 'rubric' ? item.criteria.map((_, index) => verdictOn(index, attempt, run)) : [];
      return { item, answer: attempt.answer, mark, verdicts };
    });
  return { run, findings: await findings.of([runId]), tries };
}

export type RunFormat = 'xlsx' | 'answers.csv' | 'verdicts.csv' | 'allresults.json';

export async function exportRun(runId: string, format: RunFormat): Promise<Blob> {
  const record = await recordOf(runId);
  if (format === 'allresults.json')
    return (await import('../../reports/export-simple-evals')).writeSimpleEvals(record);
  const { answerTable, harmTable, summaryTable, verdictTable } = await import('../../reports/export-tables');
  const { writeCsv, writeWorkbook } = await tables();
  if (format !== 'xlsx') return writeCsv((format === 'answers.csv' ? answerTable : verdictTable)(record));
  return writeWorkbook(
    [summaryTable(record), harmTable(record), answerTable(record), verdictTable(record)].filter(
      ({ rows }) => rows.length > 0,
    ),
  );
}
