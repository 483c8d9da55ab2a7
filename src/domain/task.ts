import type { CaseBase, CaseKind } from './case';

/** A solved case that is shown to the candidate before the real one. */
export interface Example {
  input: string;
  output: string;
  /** In a set of several tasks, the one that it is shown with. */
  task?: string;
}

/** The conversation holds the question alone: options and instructions are added when it is asked. */
interface TaskBase extends CaseBase {
  /** What the task is, in the words of whoever set it. */
  instruction?: string;
  /** Solved cases that came with the file and are not scored. */
  examples?: Example[];
  /** A MedS-Bench task's number and its untouched answer, for the published script's rule. */
  meds?: { task: number; truth: string };
}

/** Lettered options, the first being A. */
export interface ChoiceCase extends TaskBase {
  kind: 'choice';
  options: string[];
  /** The right letters. */
  expected: string[];
  /** The candidate is told that more than one option may be right. */
  several?: boolean;
  /** The candidate may answer "unknown", which is then one of the possible keys. */
  unknown?: boolean;
}

/** Exactly one of a list of labels (`label`), or any number of them (`multilabel`). */
export interface LabelCase extends TaskBase {
  kind: 'label' | 'multilabel';
  labels: string[];
  expected: string[];
}

export interface EntitiesCase extends TaskBase {
  kind: 'entities';
  expected: string[];
}

export interface ExtractionCase extends TaskBase {
  kind: 'extraction';
  /** Any one of these is right. */
  expected: string[];
}

/** A `date` is held in days since 1970, and `weeks` (weeks and days) in days. */
export interface NumberCase extends TaskBase {
  kind: 'number';
  form: 'decimal' | 'date' | 'weeks';
  expected: number;
  low: number;
  high: number;
  unit?: string;
}

export interface OverlapCase extends TaskBase {
  kind: 'overlap';
  references: string[];
}

export interface JuryCase extends TaskBase {
  kind: 'jury';
  reference: string;
}

/** A question with no key, for human review. */
export interface OpenCase extends TaskBase {
  kind: 'open';
  reference?: string;
}

/** Every kind of case but the rubric. */
export type TaskCase =
  ChoiceCase | LabelCase | EntitiesCase | ExtractionCase | NumberCase | OverlapCase | JuryCase | OpenCase;

/** How a task is put to the candidate. It is frozen with the run. */
export interface PromptStyle {
  style: 'direct' | 'reasoned' | 'few-shot';
  /** The user's own wording, with `{question}` and the other slots; absent for Locum's. */
  template?: string;
  /** For few-shot, in place of the file's own examples. They are never among the run's cases. */
  examples?: Example[];
  /** The id of the case set that they were drawn from. */
  examplesFrom?: string;
}

/** Why a reply gave no answer to score. It counts as wrong, and is counted apart. */
export type Unread = 'none' | 'several';

/** True positives, false positives and false negatives. */
export type Counts = [tp: number, fp: number, fn: number];

/** What a task's scorer keeps of one answer, for figures that pool over cases. */
export interface TaskDetail {
  unread?: Unread;
  /** The right letters, labels or entities, and those that the reply gave. */
  expected?: string[];
  given?: string[];
  /** The n-gram counts behind corpus BLEU and chrF. */
  ngrams?: { bleu: number[]; chrf: number[] };
  /** Each juror's marks, in the order of `JURY_AXES`; null where a juror has not rated. */
  jury?: (number[] | null)[];
  /** By MedS-Bench's published script: the case's score, and what its pooled figures need. */
  published?: { score: number; bleu?: number; counts?: Counts; expected?: string[]; given?: string[] };
}

export const JURY_AXES = ['accuracy', 'completeness', 'clarity'] as const;

export const UNKNOWN = 'unknown';

export const KINDS: Record<CaseKind, { name: string; headline: string; explains: string }> = {
  rubric: {
    name: 'Rubric',
    headline: 'Rubric score',
    explains: 'The share of the possible points that an answer earned, less those lost for harmful content.',
  },
  choice: {
    name: 'Multiple choice',
    headline: 'Accuracy',
    explains: 'The share of questions on which the model picked the right option.',
  },
  label: {
    name: 'One label',
    headline: 'Accuracy',
    explains: 'The share of cases to which the model gave the right label.',
  },
  multilabel: {
    name: 'Several labels',
    headline: 'Macro F1',
    explains:
      'How well each label was found without false alarms, with rare and common labels counting alike.',
  },
  entities: {
    name: 'Entities',
    headline: 'F1',
    explains: 'How well the model listed the named things in a text, without leaving any out or adding any.',
  },
  extraction: {
    name: 'Extraction',
    headline: 'Accuracy',
    explains: 'The share of cases in which the model gave the fact that was asked for.',
  },
  number: {
    name: 'Number or date',
    headline: 'Accuracy',
    explains: 'The share of answers that fell within the allowed range.',
  },
  overlap: {
    name: 'Likeness to a reference',
    headline: 'ROUGE-L',
    explains:
      'How much wording an answer shares with the reference. It does not say whether the answer is right.',
  },
  jury: {
    name: 'Rated by a jury',
    headline: 'Jury score',
    explains: 'Graders’ mean mark for accuracy, completeness and clarity: 0% is all ones, 100% all fives.',
  },
  open: {
    name: 'Question for review',
    headline: 'No score',
    explains: 'These questions have no key. Clinicians rate the answers under Review.',
  },
};

export const letterOf = (index: number): string => String.fromCharCode(65 + index);

export const DAY_MS = 86_400_000;

/** A number, date or span as Locum writes it. */
export function quantityText(form: NumberCase['form'], value: number): string {
  if (form === 'date') return new Date(value * DAY_MS).toISOString().slice(0, 10);
  if (form === 'weeks') return `${Math.floor(value / 7)} weeks, ${value % 7} days`;
  return String(Number(value.toPrecision(12)));
}

/** The right answer, for display. */
export function expectedOf(item: TaskCase): string {
  switch (item.kind) {
    case 'choice':
      return item.expected
        .map((key) => (key === UNKNOWN ? key : `${key}. ${item.options[key.charCodeAt(0) - 65]}`))
        .join('; ');
    case 'label':
    case 'multilabel':
    case 'entities':
      return item.expected.join('; ') || 'None';
    case 'extraction':
      return item.expected.join(' or ');
    case 'number': {
      const [value, low, high] = [item.expected, item.low, item.high].map((n) => quantityText(item.form, n));
      return [value, item.unit, low !== high && `(${low} to ${high})`].filter(Boolean).join(' ');
    }
    case 'overlap':
      return item.references.join('\n\nor\n\n');
    case 'jury':
    case 'open':
      return item.reference ?? '';
  }
}

const NONE =
  /^\W*(?:none|nil|n\/a|not found|(?:there (?:is|are) )?no (?:\w+ ){0,3}(?:ene?tit(?:y|ies)|items?|labels?|found|mentioned|present)(?: \w+){0,5}|none (?:found|mentioned|appl\w+|of the \w+))\W*$|^\s*(?:\[\s*\]|[-–—])\s*$/i;

/** Whether a key or reply stands for an empty list. MedS-Bench spells it “There is no related enetity”. */
export const saysNone = (text: string): boolean => text.length < 120 && NONE.test(text);
