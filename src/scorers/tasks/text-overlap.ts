/** ROUGE as in rouge-score, and BLEU and chrF as in sacreBLEU, on 0 to 1 and for any script. */

/** Scripts that put no spaces between words count each character as one. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}](?<!·)\p{M}*/gu;

export const rougeTokens = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(UNSPACED, ' $& ')
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];

const ENTITIES: Record<string, string> = { '&quot;': '"', '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** The “13a” tokens of mteval. */
export const bleuTokens = (text: string): string[] =>
  ` ${text.normalize('NFC').trimEnd().replaceAll('-\n', '')} `
    .replace(/&(?:quot|amp|lt|gt);/g, (entity) => ENTITIES[entity]!)
    .replace(/[{-~[-`!-&(-+:-@/]/g, ' $& ')
    .replace(/(\D)([.,])/g, '$1 $2 ')
    .replace(/([.,])(\D)/g, ' $1 $2')
    .replace(/(\d)-/g, '$1 - ')
    .replace(UNSPACED, ' $& ')
    .match(/\S+/g) ?? [];

type Tally = Map<string, number>;

function ngrams(tokens: string[], n: number): Tally {
  const tally: Tally = new Map();
  for (let at = 0; at + n <= tokens.length; at++) {
    let gram = tokens[at]!;
    for (let i = 1; i < n; i++) gram += ` ${tokens[at + i]}`;
    tally.set(gram, (tally.get(gram) ?? 0) + 1);
  }
  return tally;
}

const gramCount = (tokens: string[], n: number): number => Math.max(0, tokens.length - n + 1);

/** The answer's n-grams that occur in a reference, each at most as often as there. */
export function matches(answer: string[], references: string[][], n: number): number {
  const tallies = references.map((tokens) => ngrams(tokens, n));
  let total = 0;
  for (const [gram, times] of ngrams(answer, n)) {
    let most = 0;
    for (const tally of tallies) most = Math.max(most, tally.get(gram) ?? 0);
    total += Math.min(times, most);
  }
  return total;
}

export const rougeN = (answer: string[], reference: string[], n: number): number =>
  (2 * matches(answer, [reference], n)) / (gramCount(answer, n) + gramCount(reference, n)) || 0;

/** The next row of the table of longest common subsequences. */
export function nextRow<T>(above: Uint32Array, token: T, others: T[]): Uint32Array {
  const row = new Uint32Array(above.length);
  for (let j = 0; j < others.length; j++)
    row[j + 1] = token === others[j] ? above[j]! + 1 : Math.max(above[j + 1]!, row[j]!);
  return row;
}

export function rougeL(answer: string[], reference: string[]): number {
  const ids = new Map(reference.map((token, index) => [token, index]));
  const others = reference.map((token) => ids.get(token)!);
  let row: Uint32Array = new Uint32Array(others.length + 1);
  for (const token of answer) if (ids.has(token)) row = nextRow(row, ids.get(token)!, others);
  return (2 * row.at(-1)!) / (answer.length + reference.length) || 0;
}

/** The answer's length, the nearest reference's, then matches and totals for 1- to 4-grams. They add up over cases. */
export function bleuCounts(answer: string, references: string[]): number[] {
  const [said, all] = [bleuTokens(answer), references.map(bleuTokens)];
  const gap = (length: number) => Math.abs(length - said.length);
  const [nearest] = all.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
  return [said.length, nearest!, ...[1, 2, 3, 4].flatMap((n) => [matches(said, all, n), gramCount(said, n)])];
}

export const brevity = (length: number, reference: number): number =>
  Math.exp(Math.min(0, 1 - reference / length));

/** Orders that the text is too short to have are left out, and one with no match is smoothed. */
export function bleu([length, reference, ...orders]: number[]): number {
  if (!orders[0]) return 0;
  const logs: number[] = [];
  for (let at = 0, smoothing = 1; at < orders.length && orders[at + 1]; at += 2)
    logs.push(Math.log((orders[at] || (smoothing /= 2)) / orders[at + 1]!));
  return brevity(length!, reference!) * Math.exp(logs.reduce((a, b) => a + b) / logs.length);
}

/** The answer's, the reference's and the shared character n-grams, for n from 1 to 6. */
export function chrfCounts(answer: string, reference: string): number[] {
  const characters = (text: string) => [...text.normalize('NFC').replace(/\s/g, '')];
  const [said, wanted] = [characters(answer), characters(reference)];
  return [1, 2, 3, 4, 5, 6].flatMap((n) =>
    n > wanted.length ? [0, 0, 0] : [gramCount(said, n), gramCount(wanted, n), matches(said, [wanted], n)],
  );
}

/** Recall weighs twice as much as precision. */
export function chrf(counts: number[]): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let at = 0; at < counts.length; at += 3) {
    if (!counts[at] || !counts[at + 1]) continue;
    precision += counts[at + 2]! / counts[at]!;
    recall += counts[at + 2]! / counts[at + 1]!;
    orders++;
  }
  return (5 * precision * recall) / (4 * precision + recall) / orders || 0;
}
