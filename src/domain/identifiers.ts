/** Each kind of likely identifier, with the words that stand for it in a masked copy. */
export const IDENTIFIERS = {
  email: 'e-mail address',
  national: 'national number',
  birth: 'birth date',
  phone: 'phone number',
  record: 'record number',
  address: 'address',
  name: 'name',
} as const;

export type IdentifierKind = keyof typeof IDENTIFIERS;

export interface Hit {
  kind: IdentifierKind;
  start: number;
  end: number;
}

/** The group `it`, if there is one, is the identifier. Every repeat is bounded, so that no text is slow. */
interface Rule {
  kind: IdentifierKind;
  pattern: RegExp;
  accepts?(found: string): boolean;
}

const r = String.raw;
const rule = (kind: IdentifierKind, source: string, flags = '', accepts?: Rule['accepts']): Rule => ({
  kind,
  pattern: new RegExp(r`(?<![\p{L}\p{N}])(?:${source})(?![\p{L}\p{N}])`, `dgu${flags}`),
  accepts,
});

const digitsIn = (text: string): string => text.replace(/\D/g, '');
const digits = (least: number, most: number) => (found: string) =>
  digitsIn(found).length >= least && digitsIn(found).length <= most;

/** The tenth digit of an NHS or CHI number checks the other nine, modulo 11. */
const isNhsNumber = (found: string): boolean =>
  [...digitsIn(found)].reduce((sum, digit, index) => sum + Number(digit) * (10 - index), 0) % 11 === 0;

const THEN = r`(?:[\s:#=.*(-]|\b(?:is|was|on|at|me|the)\b){0,10}`;
const NUMBER = r`(?:\s?(?:number|num|no|nr|id|#))`;
const CODE = r`(?<it>[a-z]{0,4}-?\d[a-z\d]{0,17}(?:[ ./-]\d{2,9}(?![\d:/])){0,4}(?:-?[a-z\d]{1,2})?)`;
const MONTH = r`(?:de )?\p{L}{3,10}\.?(?: de)?`;
const DAY = r`\d{1,2}(?:st|nd|rd|th|er|\.)?`;
const DATE = [
  r`\d{1,4}[./-]\d{1,2}[./-]\d{1,4}`,
  r`${DAY}(?: of)?[ -]?${MONTH}[ ,-]{0,2}\d{2,4}`,
  r`${MONTH} ${DAY},? \d{4}`,
].join('|');
const WORD = r`\p{Lu}[\p{L}\p{M}'’-]{1,24}(?<!['’]s?)`;
const PARTICLE = r`(?:(?:van|von|der|den|de|da|del|di|la|bin|ibn) ){0,2}(?:[ae]l-)?`;
const NAME = r`(?:\p{Lu}\. ?){0,3}${PARTICLE}${WORD}(?: (?:\p{Lu}\. )?${PARTICLE}${WORD}){0,2}`;
const TITLE = 'Mr|Mrs|Ms|Miss|Mx|Dr|Dra|Prof|Professor|Sir|Dame|Rev|Sra?|Mme|Herrn?|Frau|Monsieur|Madame';
const STREET = [
  'Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Close|Way|Place|Terrace',
  'Crescent|Gardens|Grove|Square|Parkway|Highway|Circle|Mews|Row|Walk',
].join('|');
const FLAT = r`(?:Flat|Apt\.?|Apartment|Unit|Suite) #?\w{1,5}`;
const STATES = [
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]',
  'N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]',
].join('|');

/** Where two rules find the same text, the earlier one names it. */
const RULES: Rule[] = [
  rule('email', r`[\p{L}\p{N}._%+'-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,5}\p{L}{2,24}`),
  rule(
    'national',
    r`(?:NHS|CHI|SSN|SIN|NINO|BSN|CPF|DNI|NIE|PESEL|Aadhaar|Medicare|Medicaid|passport|social security|national (?:insurance|id))${NUMBER}?${THEN}${CODE}`,
    'i',
    digits(6, 18),
  ),
  rule(
    'record',
    r`(?:(?:MRN|UHID|URN|medical record)${NUMBER}?|(?:record|hospital|hosp|patient|pt|chart|case|file|unit|MR|account|acct|accession|encounter|admission|member|policy|insurance|specimen)\.?${NUMBER})${THEN}${CODE}`,
    'i',
    digits(4, 18),
  ),
  rule(
    'birth',
    r`(?:D\.?O\.?B|date of birth|birth ?date|birthday|born|née? le|naissance|geb(?:oren(?: am)?|urtsdatum)?|nacimiento|nacid[oa] el|nascimento)${THEN}(?<it>${DATE})`,
    'i',
  ),
  rule(
    'phone',
    r`(?:(?:tele)?phone|tel|mobile|mob|cell|fax|call|ring|text|contact|whatsapp)${NUMBER}?${THEN}(?<it>\(?\d[\d ().-]{5,16}\d)`,
    'i',
    digits(7, 15),
  ),
  rule('national', r`\d{3}-\d{2}-\d{4}|[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d{2}`),
  rule('national', r`[A-Z]{6}\d{2}[A-Z]\d{2}[A-Z]\d{3}[A-Z]|\d{8}-?[A-Z]`),
  rule('national', r`\d{3} ?\d{3} ?\d{4}`, '', isNhsNumber),
  rule('phone', r`\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){1,5}\d`, '', digits(9, 15)),
  rule('phone', r`(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}`),
  rule('phone', r`(?<![.,])\(?0[1-9]\d{0,3}\)?(?:[ .-]?\d{2,6}){2,4}`, '', digits(10, 12)),
  // A long bare number, unless it is an amount or cites the literature.
  rule(
    'record',
    r`(?<![.,/=$£€-]|PMID:? ?)(?!NCT|PMC|CD|rs)[A-Z]{0,3}\d{7,14}(?<!000)(?![.,]\d| ?(?:/|IU|U\b|units|copies|cells))`,
  ),
  rule(
    'address',
    r`(?:${FLAT},? )?\d{1,5}[a-zA-Z]?,? (?:(?:${WORD}|[NSEW]\.?|\d{1,3}(?:st|nd|rd|th)) ){1,3}(?:${STREET})(?:\.?,? ${FLAT})?`,
  ),
  rule('address', r`${WORD}(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|straat|laan|gatan) \d{1,4}[a-z]?`),
  rule('address', r`\d{1,4},? (?:[Rr]ue|avenue|boulevard|chemin) (?:(?:de|du|des|la) ){0,2}${NAME}`),
  rule('address', r`(?:Calle|Avenida|Rua|Via|Viale) (?:d[aeo]s? )?${NAME},? \d{1,5}`),
  rule(
    'address',
    r`P\.? ?O\.? Box \d{1,6}|[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d`,
  ),
  rule('address', r`${WORD}, (?:${STATES}) \d{5}(?:-\d{4})?`),
  rule('name', r`(?:${TITLE})(?:\. ?| )(?:(?:${TITLE})\.? )?(?<it>${NAME})`),
  rule(
    'name',
    r`(?:(?:[Mm]y|[Hh]is|[Hh]er) name(?: is|['’]s)|(?:[Pp]atient|[Ff]ull) [Nn]ame:) (?<it>${NAME})`,
  ),
  rule('name', r`(?<=^|[\n,;] ?)Name: (?<it>${NAME})`),
];

function withoutOverlaps(hits: Hit[]): Hit[] {
  const merged: Hit[] = [];
  for (const hit of hits.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && hit.start < last.end) last.end = Math.max(last.end, hit.end);
    else merged.push(hit);
  }
  return merged;
}

function hitsOf(text: string, { kind, pattern, accepts }: Rule): Hit[] {
  return [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const [start, end] = indices!.groups?.it ?? indices![0]!;
    return (accepts?.(text.slice(start, end)) ?? true) ? { kind, start, end } : [];
  });
}

const NAME_RULES = RULES.filter(({ kind }) => kind === 'name');

/** Most texts hold no digit, and can skip most rules. */
const rulesFor = (text: string): Rule[] => (/[\d@]/.test(text) ? RULES : NAME_RULES);

const ANY_WORD = rule('name', WORD);

/**
 * Likely identifiers in each of the texts of one case, in order. A name found in one place is also found wherever
 * else it stands without its title.
 */
export function findIdentifiers(texts: string[]): Hit[][] {
  const found = texts.map((text) => rulesFor(text).flatMap((each) => hitsOf(text, each)));
  const names = new Set(
    found.flatMap((hits, n) =>
      hits.flatMap(({ kind, start, end }) => (kind === 'name' ? texts[n]!.slice(start, end).split(' ') : [])),
    ),
  );
  const again: Rule = { ...ANY_WORD, accepts: (word) => names.has(word) };
  return found.map((hits, n) =>
    withoutOverlaps(names.size > 0 ? [...hits, ...hitsOf(texts[n]!, again)] : hits),
  );
}

/** A text cut into its plain parts and its hits. */
export function pieces(text: string, hits: Hit[]): { text: string; kind?: IdentifierKind }[] {
  const marked = hits.flatMap(({ kind, start, end }, n) => [
    { text: text.slice(hits[n - 1]?.end ?? 0, start) },
    { text: text.slice(start, end), kind },
  ]);
  return [...marked, { text: text.slice(hits.at(-1)?.end ?? 0) }];
}

export const masked = (text: string, hits: Hit[]): string =>
  pieces(text, hits)
    .map((piece) => (piece.kind ? `[${IDENTIFIERS[piece.kind]}]` : piece.text))
    .join('');

export const isMasked = (text: string): boolean =>
  Object.values(IDENTIFIERS).some((words) => text.includes(`[${words}]`));
