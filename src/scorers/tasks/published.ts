/** The rules of MedS-Bench's published scripts, misreadings included, for comparing with the paper. */
import { mean } from 'simple-statistics';
import { HALLMARKS, medsFamilyOf } from '../../domain/meds-bench';
import type { Estimate, Mark, Scorer } from '../../domain/scorer';
import type { TaskCase, TaskDetail } from '../../domain/task';
import { caseF1, countsOf, labelShares, macroRates, pooled, taskOf } from './pooling';
import { publishedOverlap } from './published-overlap';

type Published = NonNullable<TaskDetail['published']>;

const lower = (text: string): string => text.trim().toLowerCase();
const unstopped = (text: string): string => text.replaceAll('.', '');

function isRight(task: number, reply: string, truth: string): boolean {
  switch (medsFamilyOf(task)) {
    case 'multiple choice': {
      const first = (text: string) => lower(lower(text).replaceAll('the right answer is', ''))[0];
      return first(reply) === first(truth) && (task === 123 ? /^[yn]$/ : /^[a-d]$/).test(first(truth) ?? '');
    }
    case 'information extraction': {
      const bare = (text: string) => lower(text).replace(/["'\n]/g, '');
      return bare(reply).includes(bare(truth));
    }
    case 'outcome prediction': {
      const said = ['true', 'false'].filter((word) => lower(reply).includes(word));
      return said.length === 1 && said[0] === lower(truth);
    }
    case 'fact check':
      return lower(reply.split('\n', 1)[0]!).includes(lower(unstopped(truth)));
    default:
      return lower(reply).includes(
        lower(unstopped(truth).replace(/The diagnosis result is|The treatment planning is:/g, '')),
      );
  }
}

function scriptEntities(text: string): string[] {
  const list = lower(unstopped(text));
  return list === 'there is no related enetity' ? [] : [...new Set(list.slice(0, -1).split(', '))];
}

function byScript(kind: TaskCase['kind'], task: number, reply: string, truth: string): Published {
  if (kind === 'overlap')
    return task === 100
      ? publishedOverlap(task, lower(reply), lower(unstopped(truth)))
      : publishedOverlap(task, reply.trim(), truth.trim());
  if (kind === 'entities') {
    const counts = countsOf(scriptEntities(truth), scriptEntities(reply));
    // The script skips an empty reply.
    return reply ? { score: caseF1(counts), counts } : { score: 0, counts: [0, 0, 0] };
  }
  if (kind !== 'multilabel') return { score: Number(isRight(task, reply, truth)) };
  const named = (text: string) => HALLMARKS.filter((label) => lower(text).includes(label));
  const [expected, given] = [named(truth), named(reply)];
  return { score: caseF1(countsOf(expected, given)), expected, given };
}

function scriptFigures(marks: Mark[], seed: number): Record<string, Estimate> {
  const own = (mark: Mark) => mark.detail!.published!;
  const { kind } = marks[0]!;
  if (kind === 'entities') {
    const figures = (totals: Map<string, number[]>) => ({ published: macroRates(totals).f1 });
    return pooled(marks, (mark) => [[taskOf(mark), own(mark).counts!]], figures, seed);
  }
  if (kind === 'multilabel') {
    // The script averages over all ten labels, those that never occur included.
    const figures = (totals: Map<string, number[]>) => ({
      published: (macroRates(totals).f1 * totals.size) / HALLMARKS.length,
    });
    return pooled(marks, (mark) => labelShares(own(mark).expected, own(mark).given), figures, seed);
  }
  const overTasks = (totals: Map<string, number[]>, index: number) =>
    mean([...totals.values()].map((sums) => sums[index]! / sums[0]!));
  const { published, published_bleu } = pooled(
    marks,
    (mark) => [[taskOf(mark), [1, own(mark).score, own(mark).bleu ?? 0]]],
    (totals) => ({ published: overTasks(totals, 1), published_bleu: overTasks(totals, 2) }),
    seed,
  );
  return kind === 'overlap' ? { published, published_bleu } : { published };
}

/** A scorer that also gives the published figure for MedS-Bench cases. */
export const withPublished = <C extends TaskCase>(scorer: Scorer<C>): Scorer<C> => ({
  ...scorer,
  judge(item, attempt, run) {
    const judgement = scorer.judge(item, attempt, run);
    if (!item.meds) return judgement;
    const published = byScript(item.kind, item.meds.task, attempt.answer.text, item.meds.truth);
    return { ...judgement, detail: { ...judgement.detail, published } };
  },
  pool(marks, seed) {
    const scripted = marks.filter(({ detail }) => detail?.published);
    return { ...scorer.pool?.(marks, seed), ...(scripted.length > 0 && scriptFigures(scripted, seed)) };
  },
});
