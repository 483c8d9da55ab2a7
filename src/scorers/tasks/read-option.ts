import type { Unread } from '../../domain/task';
import { CONCLUDES, LISTED_LETTER, MARKED_LETTER, NEXT_QUESTION, PRAISED, STATES, SUPPOSED } from './cues';
import { type Mention, type Menu, wordingsIn } from './options';
import { leadingPicks } from './picks';
import { answerField, isDenied, readable, sentencesOf } from './reply';

export interface Reading {
  given: string[];
  unread?: Unread;
}

const REACH = 1500;

/** Whether the text walks through the options in turn, with no heading between, so that its first is no answer. */
function walksThrough(text: string): boolean {
  const [first, second] = [...text.matchAll(LISTED_LETTER)];
  if (first?.[1] !== 'A' || second?.[1] !== 'B' || /\p{L}/u.test(text.slice(0, first.index))) return false;
  return !/\n[^\n]*(?::|\bothers?\b[^\n]*)\n+$/i.test(text.slice(0, second.index));
}

/** A cue with no verb or colon, as in “Answer C describes…”, or “…not the best option” above the next one. */
const ENDS_IN_NOUN = /(?:answers?|options?|choices?|response|statement)$/i;

class Reader {
  constructor(
    private menu: Menu,
    private several: boolean,
  ) {}

  private leading(text: string): string[] | undefined {
    return leadingPicks(text.slice(0, REACH), this.menu, this.several)?.keys;
  }

  private following(cue: RegExpExecArray, before: string, rest: string): string[] | undefined {
    const isFirm = / is$|:/.test(cue[0] + rest[0]) && !/\bif the $/i.test(before);
    if (SUPPOSED.test(before) && !isFirm) return undefined;
    const next = sentencesOf(rest)[0]?.trim() ?? '';
    if (cue.groups?.rethink) return this.alone(next) ?? this.praised(next);
    if (/\b(?:not|n't) (?:the |an? )?(?:\w+ )?$/i.test(before) && ENDS_IN_NOUN.test(cue[0])) return undefined;
    if (!ENDS_IN_NOUN.test(cue[0]) || !/^(?:\n| [\p{L}(])/u.test(rest)) return this.leading(rest);
    const isHeading = /(?:^|\n)[^\p{L}\n]*(?:(?:the|final|correct|best|my) )*$/iu.test(before);
    if (rest.startsWith('\n')) return isHeading && !walksThrough(rest) ? this.leading(rest) : undefined;
    return this.alone(next);
  }

  /** The options named after the last cue that names any. */
  after(cues: RegExp, text: string): string[] | undefined {
    for (const cue of [...text.matchAll(cues)].reverse()) {
      const [start, end] = [cue.index, cue.index + cue[0].length];
      const keys = this.following(
        cue,
        text.slice(Math.max(0, start - 120), start),
        text.slice(end, end + REACH),
      );
      if (keys) return keys;
    }
  }

  /** The options, if the text holds nothing else. */
  alone(text: string): string[] | undefined {
    const picks = leadingPicks(text.slice(0, REACH), this.menu, this.several);
    return picks && !/[\p{L}\p{N}]/u.test(text.slice(picks.end)) ? picks.keys : undefined;
  }

  /** The options that the reply opens with, unless they are only the subject of its first sentence. */
  opening(text: string): string[] | undefined {
    const picks = leadingPicks(text.slice(0, REACH), this.menu, this.several);
    const runsOn = picks && /^ (?!because|since)[\p{L}\p{N}]/u.test(text.slice(picks.end));
    return runsOn || walksThrough(text) ? undefined : picks?.keys;
  }

  mentions(text: string): Mention[] {
    const letters = [...(this.menu.lettered ? text.matchAll(MARKED_LETTER) : [])]
      .filter(([key]) => this.menu.options.some((option) => option.key === key))
      .map(({ 0: key, index }) => ({ key, start: index, end: index + 1 }));
    const worded = wordingsIn(text, this.menu).filter(
      ({ start, end }) => !this.menu.lettered || end > start + 1,
    );
    const outside = letters.filter(({ start }) => !worded.some((w) => w.start <= start && start < w.end));
    return [...outside, ...worded].sort((a, b) => a.start - b.start);
  }

  praised(text: string): string[] | undefined {
    const marked = this.mentions(text).filter(
      ({ end }) =>
        PRAISED.test(text.slice(end, end + 60)) ||
        /^[^\n]{0,3}(?:✓|✅|[:(-] ?correct\b)/i.test(text.slice(end, end + 20)),
    );
    const plural = marked.find(({ end }) => text.startsWith(' are ', end));
    return plural ? this.named(sentencesOf(text.slice(0, plural.end + 5)).at(-1)!) : keysOf(marked);
  }

  named(text: string): string[] | undefined {
    return keysOf(this.mentions(text).filter(({ start, end }) => !isDenied(text, start, end)));
  }
}

const keysOf = (mentions: Mention[]): string[] | undefined =>
  mentions.length > 0 ? [...new Set(mentions.map(({ key }) => key))] : undefined;

/** The surest evidence decides: a JSON field, the last stated answer, the reply's ends, then its conclusion. */
function picked(text: string, reader: Reader): string[] | undefined {
  const field = answerField(text);
  if (field) return reader.opening(field) ?? reader.after(STATES, field) ?? reader.named(field);

  const invented = [...text.matchAll(NEXT_QUESTION)][0];
  const own = invented && text.slice(0, invented.index);
  const answered = own && (reader.after(STATES, own) ?? reader.alone(own));
  if (answered) return answered;

  const lines = text.split('\n');
  const listed = lines.filter((line) => line.search(LISTED_LETTER) === 0);
  const listsOptions = listed.length > 1 && lines.at(-2) !== '';
  const conclusion = sentencesOf(text).at(-1) ?? '';
  const isLooping = text.indexOf(conclusion) < text.lastIndexOf(conclusion);
  const concluded = conclusion === text || (/[.!。]\W*$/.test(conclusion) && !isLooping);
  return (
    reader.after(STATES, text) ??
    reader.alone(text) ??
    (listsOptions || lines.at(-1)!.startsWith('- ') ? undefined : reader.alone(lines.at(-1)!)) ??
    reader.opening(text) ??
    reader.after(CONCLUDES, text) ??
    reader.praised(text) ??
    (listed.length === 1 && concluded ? reader.alone(listed[0]!) : undefined) ??
    (concluded && !listsOptions ? reader.named(conclusion) : undefined)
  );
}

/** The option or options that a reply settles on. It says so when there is none, or more than is allowed. */
export function readOption(reply: string, menu: Menu, several = false): Reading {
  const given = picked(readable(reply), new Reader(menu, several))?.toSorted();
  if (!given) return { given: [], unread: 'none' };
  return given.length > 1 && !several ? { given: [], unread: 'several' } : { given };
}
