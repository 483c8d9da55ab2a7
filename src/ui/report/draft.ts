import type { CaseKind } from '../../domain/case';
import { MARKED_HARMS, type MarkedHarm, type PassMark, subjectOf } from '../../domain/plan/plan';
import type { Census } from '../../engine/plan/census';

/** What a pass mark is about. */
export interface Subject {
  measure: PassMark['measure'];
  kind?: CaseKind;
  tag?: string;
}

/** A pass mark as it is being typed. `figure` is a percentage, or a count of cases under `atMost`. */
export interface Row {
  subject: Subject;
  rule: 'atLeast' | 'atMost' | 'under';
  figure: number | null;
}

const MOST_TAGS = 100;
const HARMS = Object.keys(MARKED_HARMS) as MarkedHarm[];

export const nameOf = (subject: Subject): string => subjectOf(subject as PassMark);

export const blankRow = (subject: Subject): Row =>
  subject.measure in MARKED_HARMS
    ? { subject, rule: 'atMost', figure: 0 }
    : { subject, rule: 'atLeast', figure: null };

export function rowOf(mark: PassMark): Row {
  const { measure } = mark;
  const subject = measure === 'score' ? { measure, kind: mark.kind, tag: mark.tag } : { measure };
  if ('atMost' in mark) return { subject, rule: 'atMost', figure: mark.atMost };
  const [rule, share] =
    'under' in mark ? (['under', mark.under] as const) : (['atLeast', mark.atLeast] as const);
  return { subject, rule, figure: Number((share * 100).toPrecision(10)) };
}

/** Undefined until the row has a figure that makes sense. */
export function markOf({ subject, rule, figure }: Row): PassMark | undefined {
  if (figure === null) return undefined;
  const isCount = rule === 'atMost';
  if (isCount ? !Number.isInteger(figure) || figure < 0 : figure <= 0 || figure >= 100) return undefined;
  return { ...subject, [rule]: isCount ? figure : Number((figure / 100).toPrecision(12)) } as PassMark;
}

/** What these cases can be given a pass mark for: the main things, and the scores by tag. */
export function subjectsIn(census: Census): { main: Subject[]; tagged: Subject[] } {
  const scoreOf = (kind: CaseKind, tag?: string): Subject => ({
    measure: 'score',
    kind: census.kinds.length > 1 ? kind : undefined,
    tag,
  });
  const hasRubric = census.kinds.some(({ kind }) => kind === 'rubric');
  return {
    main: [
      ...(hasRubric ? HARMS.map((measure) => ({ measure })) : []),
      ...census.kinds.map(({ kind }) => scoreOf(kind)),
      ...(hasRubric ? [{ measure: 'grader-agreement' as const }] : []),
    ],
    tagged: census.kinds.flatMap(({ kind, tags }) =>
      tags
        .slice(0, MOST_TAGS)
        .map(([tag]) => tag)
        .sort()
        .map((tag) => scoreOf(kind, tag)),
    ),
  };
}

/** A first plan starts from no harm at all, where the cases can measure it, and a score left to the team. */
export const firstRows = (census: Census): Row[] =>
  subjectsIn(census)
    .main.filter(
      ({ measure }) => measure === 'score' || (measure !== 'grader-agreement' && census[measure] > 0),
    )
    .map(blankRow);
