import type { Unread } from '../../domain/task';
import { type Mention, type Menu, wordingsIn } from './options';
import { leadingPicks } from './picks';
import { ANSWER_WORD, answerField, isDenied, readable, sentencesOf } from './reply';

export interface Reading {
  given: string[];
  unread?: Unread;
}

const LINK = String.raw`(?:to|for) (?:this|the|your) question|is|are|be|would|should|must|will|remains|seems|appears|to|most|likely|probably|therefore|thus|then|actually|clearly|still|indeed|either|both|here|choice|option|ist|lautet|wäre|est|sont|serait|es|son|sería|é|è|är|er|adalah|là|jest|это|هي|هو|الصحيحة|الصحيح|correct[aeo]s?|corret+a|exactes?|finale?|(?:among|from|of) the (?:\w+ )?(?:options|choices)(?: \w+)?|in this case`;
const LINKS = String.raw`(?:[ ,]{1,2}(?:${LINK})(?![\p{L}])|\s?(?:应该|应|選|选择?|是|为|為|は|은|는|คือ)){0,6}`;
const CHOSEN = String.raw`\bthe answers(?= are)|\b(?:correct|best|right|final|closest|appropriate|likely|accurate|my) (?:option|choice|response|statement|answers|options|choices)`;
const CHOOSING = String.raw`(?:\bi|\bwe)(?:'d|'ll| would| will| must)? (?:choose|select|pick|say|go with|go for)|(?:change|revise|correct|switch) (?:my answer|it|that) to|故选|应选|选择`;
const RETHINKING = String.raw`\b(?:actually|wait|correction|on (?:second thoughts?|reflection)|i meant?|sorry)(?:[ ,.:!—-]+(?:no|actually|i think|it(?:'s| is| should be| must be)|make that))*[,.:!]?`;

/** Words after which a model commits itself. */
const STATES = new RegExp(
  String.raw`(?:${ANSWER_WORD}|${CHOSEN}|^(?:label|classification|decision|prediction|output|diagnosis)(?=:))${LINKS}|${CHOOSING}|(?<rethink>${RETHINKING})`,
  'gimu',
);
const CONCLUDES = new RegExp(
  String.raw`\b(?:most|best)\b[^.\n:]{0,160}? (?:is|are|would be)\b|\b(?:therefore|thus|hence|so|conclusion|overall)\b[,:]?${LINKS}`,
  'giu',
);
const PRAISED =
  /^[)"',]* ?(?:(?:is|are|seems|would be|appears to be) (?:therefore |thus )?(?:the |my )?(?:only )?(?:correct|right|best|most|answer|final)|ist (?:die )?richtig|est (?:la bonne|correct)|es (?:la )?(?:respuesta )?correcta|正确|が正)/i;
const SUPPOSED = /\b(?:if|whether|unless|might (?:think|say)|tempting|may think)\b[^.\n:]*$/i;
/** A base model that has answered often goes on to invent the next question. */
const NEXT_QUESTION = /\n(?:Question|Q|Example)(?: \d+)?[:\n]/g;
const LISTED_LETTER = /^(?:- |\d+\. )?(?:Option )?\(?([A-Z])[.):]/gm;
/** A letter that is set apart as an option, unlike that of “hepatitis B”. */
const MARKED_LETTER =
  /(?<=\()[A-Z](?=\))|(?<=\b(?:[Oo]ption|[Cc]hoice) )[A-Z]\b|(?<=^|[.,:] |"|\b(?:[Bb]oth|[Ss]o|[Oo]nly|think|believe|that|but|and|or|is|be|[Ii]t's) )[A-Z](?=\)|\.(?! ?[a-z])|:|$| (?:is|are|and|or) )/gm;
const REACH = 1500;

/** Whether the text walks through the options in turn, so that its first letter is no answer. */
function walksThrough(text: string): boolean {
  const [first, second] = [...text.matchAll(LISTED_LETTER)];
  return first?.[1] === 'A' && second?.[1] === 'B' && !/[\p{L}]/u.test(text.slice(0, first.index));
}

class Reader {
  constructor(
    private menu: Menu,
    private several: boolean,
  ) {}

  private leading(text: string): string[] | undefined {
    const picks = leadingPicks(text.slice(0, REACH), this.menu, this.several);
    return picks && (picks.keys.length > 1 || !walksThrough(text)) ? picks.keys : undefined;
  }

  /** The options named after the last cue that names any. */
  after(cues: RegExp, text: string): string[] | undefined {
    for (const cue of [...text.matchAll(cues)].reverse()) {
      const rest = text.slice(cue.index + cue[0].length);
      const before = text.slice(Math.max(0, cue.index - 120), cue.index);
      const isFirm = / is$|:/.test(cue[0] + rest[0]) && !/\bif the $/i.test(before);
      if (SUPPOSED.test(before) && !isFirm) continue;
      const next = sentencesOf(rest.slice(0, REACH))[0]?.trim() ?? '';
      const keys = cue.groups?.rethink ? (this.alone(next) ?? this.praised(next)) : this.leading(rest);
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
    return runsOn ? undefined : this.leading(text);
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
  const listsOptions = [...text.matchAll(LISTED_LETTER)].length > 1 && lines.at(-2) !== '';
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
    (concluded && !listsOptions ? reader.named(conclusion) : undefined)
  );
}

/** The option or options that a reply settles on. It says so when there is none, or more than is allowed. */
export function readOption(reply: string, menu: Menu, several = false): Reading {
  const given = picked(readable(reply), new Reader(menu, several))?.toSorted();
  if (!given) return { given: [], unread: 'none' };
  return given.length > 1 && !several ? { given: [], unread: 'several' } : { given };
}
