/** Porter's stemmer with NLTK's amendments, which rouge-score uses and the usual stemmers lack. */

const IRREGULAR = new Map(
  'skies:sky dying:die lying:lie tying:tie news:news innings:inning inning:inning outings:outing outing:outing cannings:canning canning:canning howe:howe proceed:proceed exceed:exceed succeed:succeed'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

const rules = (list: string) => list.split(' ').map((rule) => rule.split(':') as [string, string?]);
const DERIVED = rules(
  'ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble fulli:ful',
);
const QUALITIES = rules('icate:ic ative alize:al iciti:ic ical:ic ful ness');
const ENDINGS = rules('al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize');

/** The word as consonants (c) and vowels (v). */
const shape = (word: string): string =>
  [...word].reduce(
    (so, char) => so + (/[aeiou]/.test(char) || (char === 'y' && so.endsWith('c')) ? 'v' : 'c'),
    '',
  );
const measure = (word: string): number => shape(word).split('vc').length - 1;
const endsShort = (word: string): boolean =>
  (shape(word).endsWith('cvc') && !/[wxy]$/.test(word)) || shape(word) === 'vc';

function replaced(word: string, list: [string, string?][], least: number): string {
  const [suffix, by = ''] = list.find(([ending]) => word.endsWith(ending)) ?? [];
  return suffix && measure(word.slice(0, -suffix.length)) >= least
    ? word.slice(0, -suffix.length) + by
    : word;
}

function uninflected(plural: string): string {
  const word = plural.replace(/^(.ie)s$|(ss)es$|(i)es$|(ss)$|s$/, '$1$2$3$4');
  if (word.endsWith('ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('eed')) return replaced(word, [['eed', 'ee']], 1);
  const bare = word.replace(/(?:ed|ing)$/, '');
  if (bare === word || !shape(bare).includes('v')) return word;
  if (/(?:at|bl|iz)$/.test(bare)) return `${bare}e`;
  if (/(.)\1$/.test(bare) && shape(bare).endsWith('c')) return /[lsz]$/.test(bare) ? bare : bare.slice(0, -1);
  return measure(bare) === 1 && endsShort(bare) ? `${bare}e` : bare;
}

function stemOf(token: string): string {
  let word = uninflected(token);
  if (word.length > 2 && word.endsWith('y') && shape(word).at(-2) === 'c') word = `${word.slice(0, -1)}i`;
  word = replaced(replaced(word, [['alli', 'al']], 1), DERIVED, 1);
  if (word.endsWith('logi')) word = replaced(word, [['ogi', 'og']], 1);
  word = replaced(word, QUALITIES, 1);
  word = replaced(word, /[st]ion$/.test(word) ? [['ion']] : ENDINGS, 2);
  if (word.endsWith('e')) word = replaced(word, [['e']], endsShort(word.slice(0, -1)) ? 2 : 1);
  return word.endsWith('ll') ? replaced(word, [['l']], 2) : word;
}

const known = new Map(IRREGULAR);
const MOST_KNOWN = 100_000;

/** Short words, and those outside the English alphabet, stay as they are. */
export function stem(token: string): string {
  if (!/^[a-z\d]{4,60}$/.test(token)) return token;
  const found = known.get(token) ?? stemOf(token);
  if (known.size < MOST_KNOWN) known.set(token, found);
  return found;
}
