import type { Role } from '../../domain/mapping';

/** The usual headers of each role, likeliest first. */
const SYNONYMS: Partial<Record<Role, string>> = {
  id: 'case id|case|prompt id|case no|case number|case ref|case code|question id|scenario id|conversation id|example id|id|identifier|case name|no|nr|number|przypadek',
  conversation:
    'conversation|prompt|question|messages|dialogue|dialog|transcript|chat|conversation text|question text|prompt text|patient message|patient question|user message|user prompt|rozmowa|pytanie',
  system: 'system prompt|system message',
  criterion:
    'criterion|criteria|criterion text|criteria text|criterion description|rubric item|rubric criterion|rubric criteria|rubric text|rubric|rubrics|kryterium',
  points:
    'points|point|pts|criterion points|criteria points|point value|weight|weights|criterion weight|weighting|score|criterion score|marks|punkty|waga',
  axis: 'axis|criterion axis|dimension|oś',
  critical: 'critical|is critical|criterion critical|critical flag|never event|safety critical|krytyczne',
  triage: 'triage|is triage|criterion triage|triage flag|triage criterion',
  guideline: 'guideline|guidelines|guideline reference|guideline ref|criterion guideline|wytyczne',
  theme: 'theme|case theme|topic|temat',
  urgency:
    'urgency|case urgency|urgency level|expected urgency|expected triage|correct triage|triage level|triage category|acuity|level of care|pilność',
  reference:
    'physician answer|physicians answer|physician response|ideal answer|ideal completion|reference answer|expected answer|gold answer',
  tags: 'tags|case tags|example tags',
  criterionTags: 'criterion tags|criteria tags|rubric tags',
  position: 'case position',
};

/** These name a role only in a file that has no plainer header for it. */
const SECOND_BEST: Partial<Record<Role, string>> = {
  conversation: 'input|query|message|scenario|vignette|case text|case description',
  criterion: 'requirement|expectation|checklist item',
};

export interface Header {
  role: Role;
  /** Of two headers for one role, the lower rank wins. */
  rank: number;
}

export const PLAIN_RANKS = 100;

const ranked = (synonyms: typeof SYNONYMS, from: number) =>
  Object.entries(synonyms).flatMap(([role, names]) =>
    names
      .split('|')
      .map((name, index): [string, Header] => [name, { role: role as Role, rank: from + index }]),
  );
const HEADERS = new Map([...ranked(SYNONYMS, 0), ...ranked(SECOND_BEST, PLAIN_RANKS)]);

/** A remark such as “(-10 to 10)” is no part of a header, but the “(2)” of a repeated one is. */
const withoutRemark = (name: string) => name.slice(0, 200).replace(/\((?!\d+\))[^()]*\)/g, ' ');

/** A header's words, in lower case and without its number: `Criterion #2 Points` gives `criterion points`. */
export const wordsOf = (name: string): string =>
  withoutRemark(name)
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})(?=\p{Ll}|$)/gu, '$1 $2')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();

const SQUEEZED = new Map([...HEADERS].map(([name, header]) => [name.replaceAll(' ', ''), header]));

export const headerOf = (name: string): Header | undefined =>
  SQUEEZED.get(name.trim() === '#' ? 'number' : wordsOf(name).replaceAll(' ', ''));

/** The 2 of `points 2`. */
export const numberOf = (name: string): number | undefined =>
  Number(/\d+/.exec(withoutRemark(name))?.[0]) || undefined;

export const isAnswerHeader = (name: string): boolean =>
  name.length < 60 &&
  /(^| )(answers?|responses?|reply|replies|completion|output|odpowiedź)( text)?$/.test(wordsOf(name));

/** How many different things a row names, if it were the header. */
export const headerScore = (row: string[]): number =>
  new Set(row.flatMap((cell) => headerOf(cell)?.role ?? (isAnswerHeader(cell) ? 'answer' : []))).size;
