import { orderAskedIn, quantitiesIn, type Quantity } from '../../domain/quantity';
import type { Scorer } from '../../domain/scorer';
import { type NumberCase, quantityText } from '../../domain/task';
import { ask, questionOf } from './prompt';
import { readable, sentencesOf, statedAnswer } from './reply';

const ALTERNATIVE = /^(?: ?[^\s\d]{1,12})? ?(?:or|to|[-–~]) ?$|^ and $/i;
const RESULT_OF =
  /(?:[=≈]|\\approx|\b(?:is|are|be|gives|equals)(?: (?:about|approximately|roughly|around))?|:) ?[~("']{0,2}$/i;
const SUMS_UP = /\b(?:total|final|therefore|thus|hence|so|result|score)\b/i;

/** Remarks in brackets, such as a normal range, are dropped where the passage has a quantity without them. */
function mainPart(passage: string, find: (text: string) => Quantity[]): string {
  const main = passage.replace(/\([^()]*\)/g, '');
  return find(main).length > 0 ? main : passage;
}

/** The values that a passage offers as its result: the end of a sum, or what “is” introduces. */
function resultOf(passage: string, find: (text: string) => Quantity[], isStated: boolean): number[] {
  const text = mainPart(passage, find);
  const all = find(text);
  const introduced = all.filter(({ start }) => RESULT_OF.test(text.slice(Math.max(0, start - 24), start)));
  const summed = introduced.findLast(({ start }) =>
    /[=≈]|approx /.test(text.slice(Math.max(0, start - 8), start)),
  );
  const chosen = summed ?? (isStated ? all[0] : introduced[0]) ?? (all[0]?.start === 0 ? all[0] : undefined);
  if (!chosen) return all.flatMap(({ values }) => values);
  const next = all[all.indexOf(chosen) + 1];
  const hedged = next && ALTERNATIVE.test(text.slice(chosen.end, next.start));
  return hedged ? [...chosen.values, ...next.values] : chosen.values;
}

/** The distinct values that a reply settles on. */
function readQuantity(reply: string, item: NumberCase): number[] {
  const order = orderAskedIn(`${item.instruction} ${questionOf(item)}`);
  const find = (text: string) => quantitiesIn(text, item.form, order);
  const text = readable(reply);
  const stated = statedAnswer(text)?.split('\n', 1)[0];
  if (stated && find(stated).length > 0) return [...new Set(resultOf(stated, find, true))];

  const sentences = sentencesOf(text).filter((sentence) => find(sentence).length > 0);
  const opening = sentences[0] ?? '';
  const opensWithIt =
    text.startsWith(opening) &&
    find(opening).length === 1 &&
    /^\W*\d\S*(?: \S+){0,2}$/.test(opening) &&
    !/^\d+[.)] /.test(opening);
  const concludes = (sentence: string) =>
    SUMS_UP.test(sentence) && !/^(?:an?|scores?|note|normal)\b/i.test(sentence);
  const results = sentences.filter(
    (sentence) => !/\b(?:normal|reference|typical)\b.*\b(?:range|is|are)\b|^this\b/i.test(sentence),
  );
  const passage = opensWithIt
    ? opening
    : (results.slice(-3).findLast(concludes) ?? results.at(-1) ?? sentences.at(-1));
  return [...new Set(resultOf(passage ?? '', find, false))];
}

const ROUNDING = 1e-9;

export const number: Scorer<NumberCase> = {
  ask,
  judge(item, { answer }) {
    const [value, rival] = readQuantity(answer.text, item);
    if (value === undefined || rival !== undefined) {
      const unread = value === undefined ? 'none' : 'several';
      return { score: 0, parsed: null, parts: { unread: 1 }, detail: { unread } };
    }
    const slack = ROUNDING * Math.abs(value);
    const score = Number(value >= item.low - slack && value <= item.high + slack);
    return { score, parsed: quantityText(item.form, value), parts: { unread: 0 }, detail: {} };
  },
};
