/** MedS-Bench's BLEU-1 (NLTK) and ROUGE-L (the `rouge` package). Its word splitters can only be approximated. */
import { brevity, matches, nextRow } from './text-overlap';

const SEGMENTED: Record<number, string> = { 51: 'zh', 54: 'ja' };

/** Stands in for jieba and janome. */
const segments = (text: string, language: string): string[] =>
  Array.from(new Intl.Segmenter(language, { granularity: 'word' }).segment(text), ({ segment }) => segment);

/** Treebank tokens. A full stop counts as a sentence's end unless it follows an abbreviation or initial. */
const treebank = (text: string): string[] =>
  ` ${text} `
    .replace(/(?<=[\s([{<])"/g, ' `` ')
    .replaceAll('"', " '' ")
    .replace(/(?<!\.|\.\p{L}|\s(?:\p{L}|Dr|Mrs?|Ms|vs))\.(?=[\])']*\s)|(?<!\.)\.(?=\s*$)/gu, ' . ')
    .replace(/[:,](?!\d)|\.{2,}|--|[;@#$%&?!*()[\]{}<>«»“”‘’„\u2012-\u2015]/g, ' $& ')
    .replace(/(?<=[^'\s])(?:'(?:[smd]|ll|re|ve)?|n't)(?=\s)|(?<=\bcan)not\b/gi, ' $&')
    .match(/\S+/g) ?? [];

function sharedWords(reference: string[], answer: string[]): string[] {
  const table: Uint32Array[] = [new Uint32Array(answer.length + 1)];
  for (const word of reference) table.push(nextRow(table.at(-1)!, word, answer));
  const words: string[] = [];
  for (let [i, j] = [reference.length, answer.length]; i > 0 && j > 0;) {
    if (reference[i - 1] === answer[j - 1]) {
      words.push(reference[--i]!);
      j--;
    } else if (table[i - 1]![j]! > table[i]![j - 1]!) i--;
    else j--;
  }
  return words;
}

/** It splits sentences at every full stop, keeps letter case and commas, and counts each word once. */
function packageRougeL(answer: string, reference: string): number {
  const sentences = (text: string) =>
    text.split('.').flatMap((sentence) => (sentence ? [sentence.trim().split(/\s+/)] : []));
  const [said, wanted] = [sentences(answer), sentences(reference)];
  const shared = new Set(wanted.flatMap((own) => said.flatMap((other) => sharedWords(own, other))));
  return (2 * shared.size) / (new Set(said.flat()).size + new Set(wanted.flat()).size) || 0;
}

export function publishedOverlap(
  task: number,
  answer: string,
  truth: string,
): { score: number; bleu: number } {
  const language = SEGMENTED[task];
  const tokens = (text: string) => (language ? segments(text, language) : treebank(text));
  const [said, wanted] = [tokens(answer), tokens(truth)];
  return {
    score: language ? packageRougeL(said.join(' '), wanted.join(' ')) : packageRougeL(answer, truth),
    bleu: (brevity(said.length, wanted.length) * matches(said, [wanted], 1)) / said.length || 0,
  };
}
