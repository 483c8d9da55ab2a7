import type { Estimate, Judgement, Mark, Scorer } from '../../domain/scorer';
import { type ChoiceCase, type LabelCase, saysNone } from '../../domain/task';
import { meanEstimate } from '../../stats/intervals';
import { labelMenu, letteredMenu, wordingsIn } from './options';
import {
  caseF1,
  countsOf,
  labelShares,
  macroF1Of,
  macroRates,
  microRates,
  pooled,
  type Share,
} from './pooling';
import { ask } from './prompt';
import { type Reading, readOption } from './read-option';
import { isDenied, readable, statedAnswer } from './reply';
import { votesOf } from './vote';

function judged(expected: string[], { given, unread }: Reading, separator: string): Judgement {
  const [, fp, fn] = countsOf(expected, given);
  return {
    score: Number(!unread && fp + fn === 0),
    parsed: unread ? null : given.join(separator),
    parts: { unread: Number(unread !== undefined) },
    detail: { expected, given, unread },
  };
}

const sharesOf = ({ detail }: Mark): Share[] => labelShares(detail?.expected, detail?.given);

function labelFigures(marks: Mark[], seed: number) {
  return pooled(
    marks,
    sharesOf,
    (totals) => {
      const [macro, micro] = [macroRates(totals), microRates(totals)];
      return {
        macro_f1: macro.f1,
        macro_precision: macro.precision,
        macro_recall: macro.recall,
        micro_f1: micro.f1,
        micro_precision: micro.precision,
        micro_recall: micro.recall,
      };
    },
    seed,
  );
}

function pool(marks: Mark[], seed: number): Record<string, Estimate> {
  const { macro_f1, micro_f1 } = labelFigures(marks, seed);
  const votes = votesOf(marks).map(({ score }) => score);
  return { macro_f1, micro_f1, ...(votes.length > 0 && { vote: meanEstimate(votes) }) };
}

export const choice: Scorer<ChoiceCase> = {
  ask,
  judge: ({ options, expected, several, unknown }, { answer }) =>
    judged(expected, readOption(answer.text, letteredMenu(options, unknown), several), ','),
  pool,
};

export const label: Scorer<LabelCase> = {
  ask,
  judge: ({ labels, expected }, { answer }) =>
    judged(expected, readOption(answer.text, labelMenu(labels)), ''),
  pool,
};

/** Every label that the stated answer names and does not reject. */
function readLabels(reply: string, labels: string[]): Reading {
  const whole = readable(reply);
  const menu = labelMenu(labels);
  for (const text of [statedAnswer(whole) ?? whole, whole]) {
    const mentions = wordingsIn(text, menu);
    const named = new Set(mentions.flatMap(({ key, start, end }) => (isDenied(text, start, end) ? [] : key)));
    if (mentions.length > 0 || saysNone(text)) return { given: labels.filter((label) => named.has(label)) };
  }
  return { given: [], unread: 'none' };
}

export const multilabel: Scorer<LabelCase> = {
  ask,
  judge({ labels, expected }, { answer }) {
    const reading = readLabels(answer.text, labels);
    const exact = judged(expected, reading, '; ');
    const score = reading.unread ? 0 : caseF1(countsOf(expected, reading.given));
    return { ...exact, score, parts: { ...exact.parts, accuracy: exact.score! } };
  },
  pool(marks, seed) {
    const figures = labelFigures(marks, seed);
    return { score: figures.macro_f1, ...figures };
  },
  headline: macroF1Of(sharesOf),
};
