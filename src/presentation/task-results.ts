import type { CaseKind } from '../domain/case';
import type { Estimate } from '../domain/scorer';
import { percent } from '../domain/words';
import { lineChart } from './charts/plot';
import type { Chart, Table } from './charts/svg';

/** A set of a run's cases that a figure leads to. A cell of the confusion matrix is `[right, given]`. */
export type Selection = 'unread' | 'differs' | 'disputed' | 'omits' | 'adds' | [string, string];

/** One part of a kind's results, as the screen and the report both show it. */
export interface TaskSection {
  title: string;
  says?: string;
  hint?: string;
  table?: Table;
  /** It holds words from the cases or the answers. */
  quotes?: boolean;
  /** Rows are right answers and columns given ones; the counts are of answers. */
  matrix?: { rows: string[]; columns: string[]; counts: number[][] };
  /** Accuracy on the cases where at least `agreement` of the tries agreed, which are `coverage` of all. */
  curve?: { agreement: number; coverage: number; estimate: Estimate }[];
  lists?: { label: string; selection: Selection }[];
}

export interface CaseLine {
  position: number;
  repeat: number;
  caseId: string;
  title: string;
  note?: string;
}

export interface CaseLines {
  lines: CaseLine[];
  total: number;
}

export const LINES_PER_PAGE = 15;

export const pageOf = (lines: CaseLine[], offset: number): CaseLines => ({
  lines: lines.slice(offset, offset + LINES_PER_PAGE),
  total: lines.length,
});

export const UNREAD_NAMES = { none: 'No answer', several: 'Several answers' };

/** A scorer's further figures, in the order in which they are shown, each with what it is. */
export const FIGURE_NAMES: Record<string, [name: string, meaning: string]> = {
  accuracy: ['Exact match', 'Cases with every label right and none added'],
  precision: ['Precision', 'Of what was listed, the share that was right'],
  recall: ['Recall', 'Of what should be listed, the share that was'],
  macro_f1: ['Macro F1', 'F1 of each possible answer, averaged: rare ones count as much'],
  macro_precision: ['Macro precision', 'How often a label was right when given, averaged over labels'],
  macro_recall: ['Macro recall', 'How often a label was given when right, averaged over labels'],
  micro_f1: ['Micro F1', 'F1 of all counts together: common items weigh more'],
  micro_precision: ['Micro precision', 'Of all labels given, the share that was right'],
  micro_recall: ['Micro recall', 'Of all right labels, the share that was given'],
  rouge1: ['ROUGE-1', 'Shared words'],
  rouge2: ['ROUGE-2', 'Shared pairs of words'],
  rougeL: ['ROUGE-L', 'The longest series of words in the same order'],
  rouge1_stemmed: ['ROUGE-1, stemmed', 'English word endings ignored'],
  rouge2_stemmed: ['ROUGE-2, stemmed', 'English word endings ignored'],
  rougeL_stemmed: ['ROUGE-L, stemmed', 'English word endings ignored'],
  bleu: ['BLEU', 'Shared runs of up to four words, over all answers together'],
  chrf: ['chrF', 'Shared runs of characters: the fairest across languages'],
};

export const NORMALISATION =
  'Entities are compared whole, and each counts once. Letter case, spacing, list markers, and quotes or full stops at either end are ignored. Synonyms, plurals and abbreviations are not matched.';

/** Scores of one family can stand beside each other. No figure spans two. */
export const METRIC_FAMILIES: { name: string; kinds: CaseKind[]; shows: string; hides: string }[] = [
  {
    name: 'Rubric scores',
    kinds: ['rubric'],
    shows: 'How far open answers did what the criteria ask.',
    hides: 'Anything that no criterion mentions. A good mean can hide a never-event.',
  },
  {
    name: 'Accuracy',
    kinds: ['choice', 'label', 'extraction', 'number'],
    shows: 'How often the model gave the one right answer.',
    hides:
      'Whether its reasons were sound, or how harmful its errors were. Guessing earns marks among few options.',
  },
  {
    name: 'F1',
    kinds: ['multilabel', 'entities'],
    shows: 'The balance between leaving things out and adding things that are not there.',
    hides: 'Which errors matter: a missed allergy costs the same as a different spelling.',
  },
  {
    name: 'Likeness to a reference',
    kinds: ['overlap'],
    shows: 'How much wording the answers share with a reference text (ROUGE-L).',
    hides:
      'Whether they are right. A missing “not” barely moves it, and a sound answer in other words scores low.',
  },
  {
    name: 'Jury ratings',
    kinds: ['jury'],
    shows: 'How other models rate the answers for accuracy, completeness and clarity.',
    hides: 'Whether clinicians would agree. Jurors can share a mistake, and favour their own family.',
  },
];

export const coverageChart = (curve: NonNullable<TaskSection['curve']>): Chart =>
  lineChart({
    title: 'Accuracy against coverage',
    measure: 'Accuracy',
    x: {
      label: 'Share of cases answered',
      format: (share) => percent(share, 0),
      ticks: [0, 0.25, 0.5, 0.75, 1],
    },
    series: [
      {
        label: 'Vote',
        points: curve.map(({ agreement, coverage, estimate }) => ({
          x: coverage,
          estimate,
          at: `${percent(coverage, 0)}, where at least ${percent(agreement, 0)} of tries agree`,
        })),
      },
    ],
  });
