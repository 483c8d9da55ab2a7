import type { Estimate, Mark } from '../../../domain/scorer';
import type { Counts } from '../../../domain/task';
import { count, number, percent } from '../../../domain/words';
import { type TaskSection, UNREAD_NAMES } from '../../../presentation/task-results';
import { labelShares, ratesOf } from '../../../scorers/tasks/pooling';
import { votesOf } from '../../../scorers/tasks/vote';
import { grouped } from '../../../stats/grouped';
import { meanEstimate } from '../../../stats/intervals';
import { figure, givenOf, rightOf } from './shared';

const WIDEST_MATRIX = 12;
const COMMONEST = 15;

export function confusion(marks: Mark[]): TaskSection {
  const cells = grouped(marks, (mark) => JSON.stringify([rightOf(mark), givenOf(mark)]));
  const rows = [...new Set(marks.map(rightOf))].sort();
  const given = new Set(marks.map(givenOf));
  const unread: string[] = Object.values(UNREAD_NAMES).filter((name) => given.has(name));
  const answers = [...new Set([...rows, ...given])].filter((name) => !unread.includes(name)).sort();
  const about = { title: 'What was mistaken for what', quotes: marks[0]!.kind === 'label' };
  if (answers.length <= WIDEST_MATRIX) {
    const columns = [...answers, ...unread];
    const counts = rows.map((row) =>
      columns.map((column) => cells.get(JSON.stringify([row, column]))?.length ?? 0),
    );
    const hint =
      'A confusion matrix: each row is a right answer, and each column what the model gave. Choose a count to see its cases.';
    return { ...about, hint, matrix: { rows, columns, counts } };
  }
  const wrong = [...cells.values()].filter(([mark]) => mark!.score === 0).sort((a, b) => b.length - a.length);
  return {
    ...about,
    hint: `There are too many possible answers for a grid, so these are the confusion matrix’s commonest errors.`,
    table: {
      head: ['Right answer', 'Given', 'Answers'],
      rows: wrong
        .slice(0, COMMONEST)
        .map((own) => ({ cells: [rightOf(own[0]!), givenOf(own[0]!), number(own.length)] })),
    },
  };
}

export function perLabel(marks: Mark[]): TaskSection {
  const shares = marks.flatMap(({ detail }) => labelShares(detail?.expected, detail?.given));
  const rows = [...grouped(shares, ([label]) => label)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([label, own]) => {
      const counts = [0, 1, 2].map((i) => own.reduce((sum, [, numbers]) => sum + numbers[i]!, 0)) as Counts;
      const [[found, wrong, missed], { precision, recall, f1 }] = [counts, ratesOf(counts)];
      const rates = [
        found + wrong ? percent(precision) : '–',
        found + missed ? percent(recall) : '–',
        percent(f1),
      ];
      return { cells: [label, ...[found, missed, wrong].map(number), ...rates] };
    });
  return {
    title: 'Each label',
    quotes: true,
    hint: 'Counts of answers. The rates of a rare label rest on few cases.',
    table: { head: ['Label', 'Found', 'Missed', 'Wrongly given', 'Precision', 'Recall', 'F1'], rows },
  };
}

export function selfConsistency(marks: Mark[], vote: Estimate): TaskSection {
  const votes = votesOf(marks);
  const levels = [...new Set(votes.map(({ share }) => share))].sort((a, b) => b - a);
  return {
    title: 'Vote over repeated tries',
    says: `Taking each case’s commonest answer gives an accuracy of ${figure(vote)} on ${count(vote.n, 'case')}.`,
    hint: 'The curve shows the accuracy if the model answered only where its tries agree most, and passed the rest to a person. A tied vote counts as a fair draw among the tied answers.',
    curve: levels.map((agreement) => {
      const kept = votes.filter(({ share }) => share >= agreement).map(({ score }) => score);
      return { agreement, coverage: kept.length / votes.length, estimate: meanEstimate(kept) };
    }),
  };
}
