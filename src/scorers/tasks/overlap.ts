import type { Scorer } from '../../domain/scorer';
import type { OverlapCase } from '../../domain/task';
import { bleu, bleuCounts, chrf, chrfCounts, rougeL, rougeN, rougeTokens } from './text-overlap';
import { pooled } from './pooling';
import { ask } from './prompt';
import { stem } from './stem';

/** With several references, each figure takes the closest. */
function rouge(answer: string[], references: string[][], suffix = ''): Record<string, number> {
  const best = (figure: (reference: string[]) => number) => Math.max(...references.map(figure));
  return {
    [`rouge1${suffix}`]: best((reference) => rougeN(answer, reference, 1)),
    [`rouge2${suffix}`]: best((reference) => rougeN(answer, reference, 2)),
    [`rougeL${suffix}`]: best((reference) => rougeL(answer, reference)),
  };
}

export const overlap: Scorer<OverlapCase> = {
  ask,
  judge({ references }, { answer: { text } }) {
    const [said, wanted] = [rougeTokens(text), references.map(rougeTokens)];
    const [closest] = references.map((each) => chrfCounts(text, each)).sort((a, b) => chrf(b) - chrf(a));
    const ngrams = { bleu: bleuCounts(text, references), chrf: closest! };
    const stemmed = wanted.map((tokens) => tokens.map(stem));
    const parts: Record<string, number> = {
      ...rouge(said, wanted),
      ...rouge(said.map(stem), stemmed, '_stemmed'),
      sentence_bleu: bleu(ngrams.bleu),
      sentence_chrf: chrf(ngrams.chrf),
    };
    return { score: parts.rougeL!, parts, detail: { ngrams } };
  },
  pool: (marks, seed) =>
    pooled(
      marks,
      ({ detail }) => [['all', [...detail!.ngrams!.bleu, ...detail!.ngrams!.chrf]]],
      (totals) => {
        const counts = totals.get('all') ?? [];
        return { bleu: bleu(counts.slice(0, 10)), chrf: chrf(counts.slice(10)) };
      },
      seed,
    ),
};
