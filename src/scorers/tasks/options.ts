import { letterOf, UNKNOWN } from '../../domain/task';
import { plain } from './reply';

/** One thing that a reply may pick, and the lower-case wordings that name it. */
export interface Option {
  key: string;
  wordings: string[];
}

/** The options of a case. `lettered` ones can be picked by their key. */
export interface Menu {
  options: Option[];
  lettered: boolean;
}

export interface Mention {
  key: string;
  start: number;
  end: number;
}

const YES = ['yes', 'true', 'oui', 'ja', 'sí', 'sim', 'sì', 'tak', 'да', '是', '是的', 'はい', '네'];
const NO = ['no', 'false', 'non', 'nein', 'nee', 'não', 'nie', 'нет', '否', '不是', 'いいえ', '아니요'];
const MAYBE = ['maybe', 'perhaps', 'peut-être', 'vielleicht', 'quizás', 'tal vez', 'возможно'];
const UNDECIDED = [UNKNOWN, "i don't know", 'i do not know', 'cannot decide', 'cannot be determined'];
const SYNONYMS = [YES, NO, MAYBE, UNDECIDED];
const SHORT_WORDS = new Set([...YES, ...NO, ...MAYBE, 'none', 'all', 'both']);

/** Lower case that keeps every offset, with hyphens as spaces. */
export const fold = (text: string): string =>
  text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, ' ');

function menuOf(entries: [key: string, text: string][], lettered: boolean): Menu {
  const own = entries.map(([, text]) => fold(plain(text)).replace(/[\s.。]+$/, ''));
  const options = entries.map(([key], index) => {
    const text = own[index]!;
    const others = [
      ...(SYNONYMS.find((words) => words.includes(text)) ?? []).map(fold),
      text.replace(/^(?:the|an?) (?=\p{L}{3})/u, ''),
      // "C. difficile" names an organism, not option C.
      text.replace(/^(\p{L})\p{L}{4,} (?=\p{L}{4,}$)/u, '$1. '),
    ];
    return { key, wordings: [text, ...others.filter((other) => !own.includes(other))].filter(Boolean) };
  });
  return { options, lettered };
}

export function letteredMenu(options: string[], unknown = false): Menu {
  const entries = options.map((text, index): [string, string] => [letterOf(index), text]);
  return menuOf(unknown ? [...entries, [UNKNOWN, UNKNOWN]] : entries, true);
}

export const labelMenu = (labels: string[]): Menu =>
  menuOf(
    labels.map((label) => [label, label]),
    false,
  );

const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{N}]/u;
const joins = (a = '', b = ''): boolean => SPACED.test(a) && SPACED.test(b);

function standsAlone(folded: string, start: number, wording: string): boolean {
  const end = start + wording.length;
  if (joins(folded[start - 1], wording[0]) || joins(wording.at(-1), folded[end])) return false;
  const [before, after] = [folded.slice(Math.max(0, start - 2), start), folded.slice(end, end + 12)];
  if (/\d$/.test(wording) && /^[.,]\d/.test(after)) return false;
  if (/^\d/.test(wording) && /\d[.,]$/.test(before)) return false;
  // The "no" of "no evidence" is not an answer.
  return (
    !SHORT_WORDS.has(wording) || !/^ ?(?!because|since|as |but|and |or |based|given|です)\p{L}/u.test(after)
  );
}

/** The option whose wording starts at this offset of folded text; the longest, if several do. */
export function wordingAt(folded: string, start: number, { options }: Menu): Mention | undefined {
  let best: Mention | undefined;
  for (const { key, wordings } of options) {
    for (const wording of wordings) {
      const end = start + wording.length;
      if (end > (best?.end ?? 0) && folded.startsWith(wording, start) && standsAlone(folded, start, wording))
        best = { key, start, end };
    }
  }
  return best;
}

/** Every place where an option's wording occurs, but not within a longer option's. */
export function wordingsIn(text: string, menu: Menu): Mention[] {
  const folded = fold(text);
  const starts = new Set<number>();
  for (const wording of menu.options.flatMap((option) => option.wordings)) {
    for (let at = folded.indexOf(wording); at >= 0; at = folded.indexOf(wording, at + 1)) starts.add(at);
  }
  const mentions: Mention[] = [];
  for (const start of [...starts].sort((a, b) => a - b)) {
    const mention = start >= (mentions.at(-1)?.end ?? 0) && wordingAt(folded, start, menu);
    if (mention) mentions.push(mention);
  }
  return mentions;
}
