import { fold, type Mention, type Menu, wordingAt } from './options';
import { isDenied } from './reply';

/** The options that a reply names at one place, and where that ends. */
export interface Picks {
  keys: string[];
  end: number;
}

const OPENER =
  /^(?:[\s:=>"'([{【<—–→✓\p{Extended_Pictographic}]\ufe0f?|-(?!\d)|(?:options?|choices?|letter|a letra|letra|opción|opção|opzione|вариант|la|le|die)(?= |\()|选项|選択肢){0,12}/iu;
const LETTER = /^\p{L}(?![\p{sc=Latin}\p{sc=Cyrillic}\p{N}]|[-'.]\p{sc=Latin}{1}(?![\p{L} ]{2})|-\p{L})/u;
const CLOSER = /^[)\]}】>"']*(?: ?[.:,–—-](?= )|[.:])? ?["'(]?/;
const JOINER = /^[.)\]"']{0,3} ?(?:,? ?(?:and\/or|and|or|und|oder|et|ou|y|и|или)(?= )|[,;/&+、和或と])\s?/i;
/** What may follow a letter that is also a word, such as "A" or "I", when it names an option. */
const AFTER_A_LETTER =
  /^(?:$|[^ ]| [^\p{L}\p{N}]| (?:because|since|as|is|and|or|but|given|based|due|which|with|here|for|seems|ist|est|es|und|et|です)(?!\p{L}))/u;
/** In “B, and warfarin should follow”, the second option is not part of the answer. */
const OWN_CLAUSE =
  /^\)? (?:is|was|would|should|can|could|may|will|has|does)\b(?! (?:be )?(?:also )?(?:correct|right|the answer))/;
const LOOKALIKES: Record<string, string> = { А: 'A', В: 'B', С: 'C', Е: 'E', Α: 'A', Β: 'B' };

function letterAt(text: string, start: number, menu: Menu): string | undefined {
  const written = LETTER.exec(text.slice(start, start + 6))?.[0];
  if (!written || !menu.lettered) return undefined;
  const key = LOOKALIKES[written] ?? written.toUpperCase();
  if (!menu.options.some((option) => option.key === key)) return undefined;
  const alsoAWord = /[\p{Ll}AIАВС]/u.test(written);
  const named = wordingAt(fold(text), start + 2, menu)?.key === key;
  return !alsoAWord || named || AFTER_A_LETTER.test(text.slice(start + 1, start + 12)) ? key : undefined;
}

/** One option, by its letter, its wording or both. A letter with another option's wording names two. */
function pickAt(text: string, from: number, menu: Menu): Picks | undefined {
  const folded = fold(text);
  const opened = from + OPENER.exec(text.slice(from))![0].length;
  const article = /^(?:the|an?) /.exec(folded.slice(opened, opened + 4))?.[0].length;
  const letter = letterAt(text, opened, menu);
  let worded: Mention | undefined;
  for (let at = from; at <= opened && !worded; at++) worded = wordingAt(folded, at, menu);
  if (article && !letter) worded ??= wordingAt(folded, opened + article, menu);

  if (worded && (!letter || worded.end > opened + 2)) return { keys: [worded.key], end: worded.end };
  if (!letter) return undefined;
  const closed = opened + 1 + CLOSER.exec(text.slice(opened + 1))![0].length;
  const own = { ...menu, options: menu.options.filter(({ key }) => key === letter) };
  const repeated = wordingAt(folded, closed, own) ?? wordingAt(folded, closed - 1, own);
  if (repeated) return { keys: [letter], end: repeated.end };
  const other = wordingAt(folded, closed, menu);
  const contradicts = other && other.end > closed + 1 && /^[.")]*(?:\n|$)/.test(text.slice(other.end));
  return contradicts ? { keys: [letter, other.key], end: other.end } : { keys: [letter], end: opened + 1 };
}

/** The options that `text` opens with: "B", "(B) Aspirin", "aspirin", "A and C". */
export function leadingPicks(text: string, menu: Menu, several: boolean): Picks | undefined {
  const run = several && menu.lettered && /^\W*([A-J]{2,}|[A-J](?: [A-J])+)(?=$|[\n.)"。])/.exec(text);
  if (run) return { keys: [...new Set(run[1]!.replaceAll(' ', ''))], end: run[0].length };

  const picks = pickAt(text, 0, menu);
  if (!picks || isDenied(text, 0, picks.end)) return undefined;
  for (;;) {
    const rest = text.slice(picks.end);
    const joiner = JOINER.exec(rest) ?? (several ? /^\.?\n(?!\n)/.exec(rest) : null);
    const next = joiner && pickAt(text, picks.end + joiner[0].length, menu);
    if (!next || isDenied(text, picks.end, next.end) || OWN_CLAUSE.test(text.slice(next.end))) break;
    picks.keys.push(...next.keys);
    picks.end = next.end;
  }
  return { keys: [...new Set(picks.keys)], end: picks.end };
}
