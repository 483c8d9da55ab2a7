import { type Case, type CaseSet, isFailed, isTriage } from '../domain/case';
import { type Answer, graderName, type Run, type Verdict } from '../domain/run';
import type { Estimate, Mark } from '../domain/scorer';
import { expectedOf } from '../domain/task';
import { conversationText } from '../formats/conversation';
import type { Cell, Table } from '../formats/writers/tables';

export interface Try {
  item: Case;
  answer?: Answer;
  mark: Mark;
  /** Per criterion. */
  verdicts: (Verdict | undefined)[];
}

export interface RunFacts {
  run: Run;
  set: CaseSet;
  scored: number;
  metrics: Record<string, Estimate>;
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

export function summaryTable({ run, set, scored, metrics }: RunFacts): Table {
  const version = set.versions.find(({ id }) => id === run.versionId)!;
  const about: Cell[][] = [
    ['Model', run.label],
    ['Grader', graderName(run)],
    ['Case set', `${set.name}, version ${version.number}`],
    ['Date', new Date(run.createdAt).toISOString().slice(0, 10)],
    ['Cases scored', `${scored} of ${run.positions.length}`],
    ...(run.grading.mode === 'quick'
      ? [['Note', 'Quick grading: these figures are corrected by the audit, and each answer’s score is not.']]
      : []),
    ...(run.notes ?? []).map((note) => ['Note', note]),
  ];
  const figures = Object.entries(metrics).map(([name, { value, low, high, n }]) => [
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

export const answerTable = ({ run, tries }: RunFacts): Table =>
  tableOf(
    'Answers',
    tries.map(({ item, answer, mark }) => ({
      case: item.id,
      model: run.label,
      try: mark.repeat + 1,
      score: mark.score,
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

export const verdictTable = ({ run, tries }: RunFacts): Table =>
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
