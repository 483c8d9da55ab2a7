import type { Mark, Scorer } from '../../domain/scorer';
import { type EntitiesCase, saysNone } from '../../domain/task';
import { caseF1, countsOf, macroF1Of, macroRates, microRates, pooled, type Share, taskOf } from './pooling';
import { ask } from './prompt';
import { plain, readable, statedAnswer } from './reply';

/** Letter case, spacing, list markers, and quotes and stops at either end do not count. */
function normalised(entity: string): string {
  return plain(entity)
    .toLowerCase()
    .replace(/^(?:[-–]|\d+[.)]) /, '')
    .replace(/^[\s"'.,]+|(?<![\s"'.,。])[\s"'.,。]+$/g, '')
    .replace(/ ?([-/]) ?/g, '$1');
}

const LEAD_IN =
  /^(?:[^\n:]{0,160}:\n+|(?:the |here |\w+s?:)(?:[^\n:]{0,100}:\s)?(?<=:\s?)|the [^\n,;]{1,100}? (?:is|are|includes?) )/i;
const BULLET = /^(?:[-–]|\d+[.)]) /;
const QUOTED = /"((?:[^"\\]|\\.)*)"(?! ?:)|'([^']*)'(?= ?[,\]])/g;
/** The commas of “2,4-dinitrophenol” and “N,N-dimethyl” separate nothing. */
const COMMA = /, |、|(?<=\p{L}{2}),(?=\p{L}{2})/u;

function piecesOf(list: string): string[] {
  if (/^[[{]/.test(list) && /["']/.test(list)) {
    const named = [...list.matchAll(/"(?:text|name|entity)" ?: ?"([^"]*)"/g)];
    return (named.length > 0 ? named : [...list.matchAll(QUOTED)]).map((match) => match[1] ?? match[2]!);
  }
  const lines = list.replace(/^\[(.*)\]$/s, '$1').split('\n');
  const bullets = lines.filter((line) => BULLET.test(line));
  return (bullets.length > 0 ? bullets : lines).flatMap((line) => line.split(';'));
}

/** The distinct entities of a reply. The key only settles whether a comma or an “and” is part of a name. */
function readEntities(reply: string, expected: Set<string>): string[] | undefined {
  const text = readable(reply);
  const stated = statedAnswer(text) ?? text;
  const list = expected.has(normalised(stated)) ? stated : stated.replace(LEAD_IN, '').trim();
  if (saysNone(stated) || saysNone(list)) return [];
  const splitAnd = (name: string): string[] => {
    const halves = name.split(/(?:^| )and /).map(normalised);
    return !expected.has(name) && halves.some((half) => !half || expected.has(half)) ? halves : [name];
  };
  const names = piecesOf(list)
    .map(normalised)
    .flatMap((piece) => (expected.has(piece) ? piece : piece.split(COMMA).map(normalised).flatMap(splitAnd)))
    .filter(Boolean);
  return names.length > 0 ? [...new Set(names)] : undefined;
}

const sharesOf = (mark: Mark): Share[] => [
  [taskOf(mark), countsOf(mark.detail!.expected!, mark.detail!.given!)],
];

export const entities: Scorer<EntitiesCase> = {
  ask,
  judge(item, { answer }) {
    const expected = [...new Set(item.expected.map(normalised))];
    const given = readEntities(answer.text, new Set(expected));
    return {
      score: given ? caseF1(countsOf(expected, given)) : 0,
      parsed: given?.join('; ') ?? null,
      parts: { unread: Number(!given) },
      detail: { expected, given: given ?? [], unread: given ? undefined : 'none' },
    };
  },
  pool: (marks, seed) =>
    pooled(
      marks,
      sharesOf,
      (totals) => {
        const { f1, precision, recall } = macroRates(totals);
        return { score: f1, precision, recall, micro_f1: microRates(totals).f1 };
      },
      seed,
    ),
  headline: macroF1Of(sharesOf),
};
