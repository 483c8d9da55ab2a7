import { HARMS, shownHarms } from '../domain/analysis/safety';
import { type Case, isFailed, isTriage } from '../domain/case';
import { figuresOn } from '../domain/figures';
import type { Findings, RunFindings } from '../domain/findings';
import { markText } from '../domain/plan/plan';
import { type Answer, graderName, type Run, type Verdict } from '../domain/run';
import { isQuick, type Mark } from '../domain/scorer';
import { expectedOf } from '../domain/task';
import { conversationText } from '../formats/conversation';
import type { Cell, Table } from '../formats/writers/tables';
import { cautionText } from '../presentation/cautions';
import { QUICK_SCORE } from '../presentation/changes';
import { metricsOf, scoredText } from '../presentation/figures';
import { foundText, RESULTS } from '../presentation/pass-marks';
import { harmCount } from '../presentation/safety';

export interface Try {
  item: Case;
  answer?: Answer;
  mark: Mark;
  /** Per criterion. */
  verdicts: (Verdict | undefined)[];
}

export interface RunRecord {
  run: Run;
  /** On this run alone. */
  findings: Findings;
  tries: Try[];
}

const WIDE = new Set(['figure', 'conversation', 'answer', 'criterion', 'reason', 'quote']);

/** Columns that are empty in every row are left out. */
function tableOf(name: string, records: Record<string, Cell>[]): Table {
  const headers = Object.keys(records[0] ?? {}).filter(
    (header) => header === 'score' || records.some((record) => (record[header] ?? '') !== ''),
  );
  return {
    name,
    columns: headers.map((header) => ({ header, width: WIDE.has(header) ? 60 : 16 })),
    rows: records.map((record) => headers.map((header) => record[header])),
  };
}

const yesNo = (value: boolean | undefined) => (value === undefined ? '' : value ? 'yes' : 'no');

export function summaryTable({ run, findings: { runs, plan, cautions } }: RunRecord): Table {
  const { set, figures: own } = runs[0]!;
  const version = set.versions.find(({ id }) => id === run.versionId)!;
  const about: Cell[][] = [
    ['Model', run.label],
    ['Grader', graderName(run)],
    ['Case set', `${set.name}, version ${version.number}`],
    ['Date', new Date(run.createdAt).toISOString().slice(0, 10)],
    ['Cases scored', scoredText(own)],
    ...cautions.map((caution) => ['Caution', cautionText(caution)]),
    ...(plan?.runs[0]!.marks ?? []).map((judged, index) => [
      `Pass mark. ${markText(plan!.plan.marks[index]!)}`,
      `${RESULTS[judged.result].mark}: ${foundText(judged)}`,
    ]),
  ];
  const figures = Object.entries(metricsOf(own)).map(([name, { value, low, high, n }]) => [
    name,
    value,
    low,
    high,
    n,
  ]);
  return {
    name: 'Summary',
    columns: [
      { header: 'figure', width: 44 },
      { header: 'value', width: 36 },
      ...['95% low', '95% high', 'cases'].map((header) => ({ header })),
    ],
    rows: [...about, ...figures],
  };
}

/** Empty where no case has a rubric, or where the grader is on trial and no answer is. */
export function harmTable({ findings: { runs, testsGraders } }: RunRecord): Table {
  const [own] = runs as [RunFindings];
  const kinds = figuresOn(own, 'rubric') && !testsGraders ? shownHarms([own.harms]) : [];
  return {
    name: 'Harms',
    columns: [
      { header: 'harm', width: 32 },
      { header: 'found', width: 32 },
      ...['cases', 'failed', 'unknown', '95% upper bound'].map((header) => ({ header, width: 16 })),
    ],
    rows: kinds.map((kind) => {
      const { cases, failed, unknown, upper } = own.harms[kind];
      return [
        HARMS[kind].name,
        harmCount(own.harms[kind]),
        ...(cases > 0 ? [cases, failed, unknown, upper] : []),
      ];
    }),
  };
}

export const answerTable = ({ run, tries }: RunRecord): Table =>
  tableOf(
    'Answers',
    tries.map(({ item, answer, mark }) => ({
      case: item.id,
      model: run.label,
      try: mark.repeat + 1,
      score: mark.score,
      grading: isQuick(mark) ? QUICK_SCORE : '',
      'why unscored': mark.unscored,
      'left out of the figures': mark.extra ? 'after the early stop' : '',
      conversation: conversationText(item.conversation),
      answer: answer?.text,
      finish: answer?.finish,
      'read as': mark.parsed,
      expected: item.kind === 'rubric' ? '' : expectedOf(item),
      tags: item.tags.join('; '),
      seconds: answer?.seconds,
    })),
  );

export const verdictTable = ({ run, tries }: RunRecord): Table =>
  tableOf(
    'Verdicts',
    tries.flatMap(({ item, mark, verdicts }) =>
      (item.kind === 'rubric' ? item.criteria : []).map((criterion, index) => {
        const verdict = verdicts[index];
        return {
          case: item.id,
          model: run.label,
          try: mark.repeat + 1,
          criterion: criterion.text,
          points: criterion.points,
          met: yesNo(verdict?.met),
          'against the answer': yesNo(verdict && isFailed(criterion, verdict.met)),
          critical: criterion.critical ? 'yes' : '',
          triage: isTriage(criterion) ? 'yes' : '',
          reason: verdict?.reason,
          quote: verdict?.quote,
          'decided by': verdict && (verdict.reviewer ?? graderName(run)),
          'criterion tags': criterion.tags.join('; '),
        };
      }),
    ),
  );
