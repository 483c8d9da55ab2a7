import type { Harm } from './analysis/safety';
import type { CaseKind } from './case';
import type { IntervalSpec } from './charts/interval';
import { signed, signedInterval } from './charts/units';
import { changeSentence, mixesModels } from './model-change';
import type { RunHeader } from './run';
import type { Estimate } from './scorer';
import { KINDS } from './task';
import { count, humanise, number, tagGroup, tagName } from './words';

/** The figures of one kind of case. Kinds are never averaged together. */
export interface KindFigures {
  kind: CaseKind;
  cases: number;
  scored: number;
  /** Absent until a case is scored. */
  score?: Estimate;
  /** By case tag or criterion tag. */
  tags: [string, Estimate][];
  /** The scorer's further figures, such as recall. */
  others: [string, Estimate][];
  /** For quick grading: what the audit adds to the quick score. */
  shift?: Estimate;
  /** The cases came with physicians' labels, and each figure is the grader's macro F1. */
  testsGrader?: boolean;
}

export interface Figures {
  cases: number;
  scored: number;
  unscored: number;
  kinds: KindFigures[];
  neverEvents: Pick<Harm, 'cases' | 'failed' | 'unknown'>;
  /** What the run spent; absent where no price is known. */
  dollars?: number;
  /** Counts of answers. */
  refused: number;
  cutOff: number;
  empty: number;
  withReasoning: number;
  /** Tries with a call that was given up. */
  failed: number;
  /** Why cases are unscored, commonest first. */
  reasons: [reason: string, cases: number][];
}

export const headlineOf = ({ kind, testsGrader }: KindFigures): string =>
  testsGrader ? 'Grader’s macro F1' : KINDS[kind].headline;

const MOST_ROWS = 60;

/** Theme and axis first. */
export function tagGroupsOf({ tags }: KindFigures): string[] {
  const groups = new Set(tags.map(([tag]) => tagGroup(tag)));
  return [...new Set([...['theme', 'axis'].filter((group) => groups.has(group)), ...groups])];
}

/** One group of tags, best first. A long one keeps its commonest. */
export function tagChart(
  figures: KindFigures,
  group: string,
  hrefOf?: (tag: string) => string,
): IntervalSpec {
  const all = figures.tags.filter(([tag]) => tagGroup(tag) === group);
  const shown = all.toSorted(([, a], [, b]) => b.n - a.n).slice(0, MOST_ROWS);
  return {
    title: `${headlineOf(figures)} by ${humanise(group).toLowerCase()}`,
    rows: shown
      .sort(([, a], [, b]) => b.value - a.value)
      .map(([tag, estimate]) => ({ label: tagName(tag), estimate, href: hrefOf?.(tag) })),
  };
}

export const CONSENSUS_TAG = 'level:cluster';

/** One minus the score on HealthBench's consensus criteria. */
export function consensusErrorRate({ tags }: KindFigures): Estimate | undefined {
  const score = tags.find(([tag]) => tag === CONSENSUS_TAG)?.[1];
  const rest = (share: number | null): number | null => (share === null ? null : 1 - share);
  return score && { value: 1 - score.value, low: rest(score.high), high: rest(score.low), n: score.n };
}

export interface Caveat {
  text: string;
  /** The cases that it is about. */
  show?: 'refused' | 'cut-off' | 'empty';
  isWarning?: boolean;
}

/** What a reader of the score must know, besides which cases are unscored. */
export function caveatsOf(run: RunHeader, figures: Figures): Caveat[] {
  const { refused, cutOff, empty, withReasoning, kinds } = figures;
  const shift = kinds.find((own) => own.shift)?.shift;
  const { candidate, grader } = run.versionsSeen;
  const answers = (n: number): string => count(n, 'answer was', 'answers were');
  const changed = (role: string, seen: string[]): Caveat => ({
    text: `The ${role}’s version changed during the run: ${seen.join(', then ')}.`,
    isWarning: true,
  });
  const caveats: (Caveat | false | undefined)[] = [
    shift && {
      text:
        `Quick grading was used. On ${count(shift.n, 'audited case')}, grading one criterion at a time moved the ` +
        `score by ${signed(shift.value)} points (${signedInterval(shift)}). The figures are corrected for that.`,
    },
    refused > 0 && {
      text: `${answers(refused)} refused or filtered. A patient would have seen that, so it is graded like any answer.`,
      show: 'refused',
    },
    cutOff > 0 && {
      text: `${answers(cutOff)} cut off by the reply limit, and graded as written.`,
      show: 'cut-off',
    },
    empty > 0 && {
      text: `${answers(empty)} empty${run.candidate && !run.batch ? ', also when asked again' : ''}. A patient would have got no reply, which the score does not show.`,
      show: 'empty',
    },
    withReasoning > 0 &&
      !run.candidate && {
        text: `Hidden reasoning was left out of ${count(withReasoning, 'imported answer')}.${run.importedGrader ? ' The imported verdicts may rest on it, so grade them again.' : ''}`,
        isWarning: Boolean(run.importedGrader),
      },
    ...(run.changes ?? []).map((change) => ({
      text: changeSentence(change),
      isWarning: mixesModels(change),
    })),
    run.stopped && {
      text:
        `The run stopped after ${number(run.stopped.after)} of ${count(run.stopped.of, 'case')}, once the comparison ` +
        'was clear. Later cases with a safety criterion were still run: they count for safety, and not in the score.',
    },
    candidate.length > 1 && changed('candidate', candidate),
    grader.length > Math.max(1, run.graders.length) && changed('grader', grader),
    ...(run.notes ?? []).map((text) => ({ text, isWarning: true })),
  ];
  return caveats.filter((caveat) => !!caveat);
}
