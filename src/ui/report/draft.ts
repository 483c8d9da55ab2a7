import type { CaseKind } from '../../domain/case';
import { MARKED_HARMS, type MarkedHarm, markKey, type PassMark, subjectOf } from '../../domain/plan/plan';
import type { CaseCounts } from '../../engine/plan/case-counts';

/** What a pass mark is about. */
export interface Subject {
  measure: PassMark['measure'];
  kind?: CaseKind;
  tag?: string;
}

/** A pass mark as it is being typed. `figure` is in the row's unit. */
export interface Row {
  subject: Subject;
  rule: 'atLeast' | 'atMost' | 'under';
  figure: number | null;
}

const MOST_TAGS = 100;
const HARMS = Object.keys(MARKED_HARMS) as MarkedHarm[];

export const nameOf = (subject: Subject): string => subjectOf(subject as PassMark);

const blankRow = (subject: Subject): Row =>
  subject.measure in MARKED_HARMS
    ? { subject, rule: 'atMost', figure: 0 }
    : { subject, rule: 'atLeast', figure: null };

export type Unit = 'cases' | '%' | 'F1';

export const unitOf = ({ subject, rule }: Omit<Row, 'figure'>): Unit =>
  rule === 'atMost' ? 'cases' : subject.measure === 'grader-agreement' ? 'F1' : '%';

const scaled = (figure: number, by: number): number => Number((figure * by).toPrecision(12));

export function rowOf(mark: PassMark): Row {
  const { measure } = mark;
  const subject = measure === 'score' ? { measure, kind: mark.kind, tag: mark.tag } : { measure };
  const [rule, figure]: [Row['rule'], number] =
    'atMost' in mark
      ? ['atMost', mark.atMost]
      : 'under' in mark
        ? ['under', mark.under]
        : ['atLeast', mark.atLeast];
  return { subject, rule, figure: unitOf({ subject, rule }) === '%' ? scaled(figure, 100) : figure };
}

/** Undefined until the row has a figure that makes sense. */
export function markOf(row: Row): PassMark | undefined {
  if (row.figure === null) return undefined;
  const unit = unitOf(row);
  const figure = unit === '%' ? scaled(row.figure, 0.01) : row.figure;
  const makesSense = unit === 'cases' ? Number.isInteger(figure) && figure >= 0 : figure > 0 && figure < 1;
  return makesSense ? ({ ...row.subject, [row.rule]: figure } as PassMark) : undefined;
}

/** What these cases can be given a pass mark for: the main things, and the scores by tag. */
function subjectsIn(caseCounts: CaseCounts): { main: Subject[]; tagged: Subject[] } {
  const scoreOf = (kind: CaseKind, tag?: string): Subject => ({
    measure: 'score',
    kind: caseCounts.kinds.length > 1 ? kind : undefined,
    tag,
  });
  const hasRubric = caseCounts.kinds.some(({ kind }) => kind === 'rubric');
  return {
    main: [
      ...(hasRubric ? HARMS.map((measure) => ({ measure })) : []),
      ...caseCounts.kinds.map(({ kind }) => scoreOf(kind)),
      ...(hasRubric ? [{ measure: 'grader-agreement' as const }] : []),
    ],
    tagged: caseCounts.kinds.flatMap(({ kind, tags }) =>
      tags
        .slice(0, MOST_TAGS)
        .map(([tag]) => tag)
        .sort()
        .map((tag) => scoreOf(kind, tag)),
    ),
  };
}

const keyOf = ({ subject, rule }: Row): string => markKey({ ...subject, [rule]: 0 } as PassMark);

/** The marks that a plan with these rows can still take. A harm may have both a count and a rate. */
export function offersBeside(rows: Row[], caseCounts: CaseCounts): Row[] {
  const { main, tagged } = subjectsIn(caseCounts);
  const taken = new Set(rows.map(keyOf));
  return [...main, ...tagged]
    .map(blankRow)
    .flatMap((row): Row[] => (row.rule === 'atMost' ? [row, { ...row, rule: 'under', figure: null }] : [row]))
    .filter((row) => !taken.has(keyOf(row)));
}

export const offerName = ({ subject, rule }: Row): string =>
  nameOf(subject) + (rule === 'under' ? ', as a rate' : '');

/** A first plan starts from no harm at all, where the cases can measure it, and a score left to the team. */
export const firstRows = (caseCounts: CaseCounts): Row[] =>
  subjectsIn(caseCounts)
    .main.filter(
      ({ measure }) => measure === 'score' || (measure !== 'grader-agreement' && caseCounts[measure] > 0),
    )
    .map(blankRow);
