import type { Judgement, Scorer } from '../../domain/scorer';
import type { ExtractionCase, Unread } from '../../domain/task';
import { ask, questionOf } from './prompt';
import { isDenied, plain, readable, statedAnswer } from './reply';

const TOKEN = /\d+(?:\.\d+)?|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+|[<>≤≥]/gu;
const SHOWN = 300;

/** Words and numbers alone, so that “5.0mg” is “5 mg”, and neither is found in “15 mg” or “2.5 mg”. */
const tokensOf = (text: string) =>
  [...text.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    word: /^\d/.test(token) ? String(Number(token)) : token.toLowerCase(),
    start: index,
    end: index + token.length,
  }));
const spelled = (text: string): string =>
  ` ${tokensOf(text)
    .map(({ word }) => word)
    .join(' ')} `;

/** Whether the text gives the fact: true, false, or only as one of several. */
function gives(text: string, fact: string): boolean | 'several' {
  const tokens = tokensOf(text);
  const wanted = tokensOf(plain(fact));
  const first = tokens.findIndex((_, at) => wanted.every(({ word }, i) => tokens[at + i]?.word === word));
  if (first < 0 || wanted.length === 0) return text.trim() === fact.trim();
  const [start, end] = [tokens[first]!.start, tokens[first + wanted.length - 1]!.end];
  if (isDenied(text, start, end)) return false;
  const hedged =
    /(?:\bor |\d ?(?:[-–]|to) ?)$/i.test(text.slice(0, start).slice(-8)) || /^,? or\b/i.test(text.slice(end));
  return hedged ? 'several' : true;
}

/** Copying out the source would hold any fact in it. */
function copiesSource(text: string, item: ExtractionCase): boolean {
  const said = spelled(text);
  const longest = Math.max(...item.expected.map((fact) => spelled(fact).length));
  const source = spelled(questionOf(item));
  const isCopy = said.includes(source) || (source.includes(said) && said.length > 0.8 * source.length);
  return isCopy && said.length > 2 * longest;
}

export const extraction: Scorer<ExtractionCase> = {
  ask,
  judge(item, { answer }): Judgement {
    const whole = readable(answer.text);
    const text = (item.meds?.task === 74 ? undefined : statedAnswer(whole)) ?? whole;
    const isCopy = copiesSource(text, item);
    const results = item.expected.map((fact) => (isCopy ? 'several' : gives(text, fact)));
    const right = results.includes(true);
    let unread: Unread | undefined;
    if (!right && results.includes('several')) unread = 'several';
    if (!text) unread = 'none';
    return {
      score: Number(right),
      parsed: unread ? null : text.slice(0, SHOWN),
      parts: { unread: Number(unread !== undefined) },
      detail: { unread },
    };
  },
};
