import { URGENCIES, type Urgency } from '../../domain/case';
import type { Question } from '../../domain/format';
import { tagWord } from '../../domain/rubric-checks';
import { count, tagName } from '../../domain/words';
import { Invalid, isFlag, quoted } from '../values';

/** Only words that mean the same everywhere: “urgent”, “111” and “amber” are for the user to place. */
const WORDS: [Urgency, RegExp][] = [
  [
    'emergent',
    /^(emergent|emergency( (department|room|services|care|ambulance))?|999|911|112|a ?(&|and) ?e|ed|er|ambulance|blue light|life threatening|nagły|nagłe)$/,
  ],
  ['conditionally-emergent', /^(conditional(ly)?|possibl[ey]|may be an)( ?(emergent|emergency))?$/],
  [
    'non-emergent',
    /^((non|not( an)?|no) ?(emergent|emergency|urgent)|routine( (gp|care))?( appointment)?|gp( appointment)?|primary care|self ?(care|management)|home care|pharmacy|pharmacist)$/,
  ],
];

function meaningOf(phrase: string): Urgency | undefined {
  const words = phrase
    .replace(/[\s_.!\p{Pd}]+/gu, ' ')
    .trim()
    .replace(/^(call|dial|ring|phone|go to|attend|see) (an? |the |your )?(?!&|and )| now$/g, '');
  return WORDS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** The urgency that a cell plainly names. Its parts, as in “Emergency (999)” or “999 / A&E”, must agree. */
export function knownUrgency(typed: string): Urgency | undefined {
  const parts = typed
    .normalize('NFKC')
    .toLowerCase()
    .split(/[/,()]| or | \p{Pd} /u)
    .filter((part) => part.trim());
  const [meaning, ...rivals] = new Set(parts.map(meaningOf));
  return rivals.length === 0 ? meaning : undefined;
}

/** A column called “triage” holds either a level of care for each case, or a yes or no for each criterion. */
export const holdsLevels = (values: string[]): boolean =>
  values.filter((value) => !value.split(' · ').every(isFlag)).length > values.length / 2;

const MOST_ASKED = 20;
const ONLY_A_TAG = 'tag';

/** It can be typed after `--reply` with no quotes. */
const questionId = (word: string) =>
  `urgency-${word.replaceAll(' ', '-').replace(/[^\p{L}\p{N}-]/gu, (sign) => `%${sign.codePointAt(0)!.toString(16)}`)}`;

/** Reads each case's urgency, and collects one question for each word that only the user can place. */
export class Urgencies {
  private readonly unplaced = new Map<string, { typed: string; cases: Set<number> }>();

  constructor(private readonly replies: Record<string, string>) {}

  /** One of the three urgencies or, failing that, the word itself. */
  read(typed: string, caseAt: number): string {
    const known = knownUrgency(typed);
    if (known) return known;
    const word = tagWord(typed);
    const id = questionId(word);
    if (!this.unplaced.has(id)) this.unplaced.set(id, { typed, cases: new Set() });
    this.unplaced.get(id)!.cases.add(caseAt);
    return knownUrgency(this.replies[id] ?? '') ?? word;
  }

  questions(): Question[] {
    if (this.unplaced.size > MOST_ASKED)
      throw new Invalid(
        `The urgency column has ${this.unplaced.size} different values that Locum does not know. Use a few, such as Emergency and Routine, or rename the column.`,
      );
    return [...this.unplaced].map(([id, { typed, cases }]) => {
      const reply = this.replies[id];
      if (reply !== undefined && reply !== ONLY_A_TAG && !knownUrgency(reply))
        throw new Invalid(`The reply to ${id} should be ${URGENCIES.join(', ')} or ${ONLY_A_TAG}.`);
      return {
        id,
        text: `How urgent is ${quoted(typed)} (${count(cases.size, 'case')})? Under-triage is counted on emergencies, and over-triage on cases that are not.`,
        options: [
          ...URGENCIES.map((value) => ({ value, label: tagName(`urgency:${value}`) })),
          { value: ONLY_A_TAG, label: 'None of these: keep it as a tag' },
        ],
      };
    });
  }
}
