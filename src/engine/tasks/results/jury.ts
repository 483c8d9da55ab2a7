import { mean } from 'simple-statistics';
import type { Run } from '../../../domain/run';
import type { Mark } from '../../../domain/scorer';
import { JURY_AXES } from '../../../domain/task';
import { count, humanise, number } from '../../../domain/words';
import type { TaskSection } from '../../../presentation/task-results';
import { byCase } from '../../../stats/case-scores';
import { clipped, tInterval } from '../../../stats/intervals';
import { DISPUTE, widestGap } from './shared';

export function juryMarks(marks: Mark[], { graders }: Run): TaskSection[] {
  const cases = byCase(marks);
  const meanMark = (jurors: number[], axes: number[]): string => {
    const own = ({ detail }: Mark) =>
      jurors.flatMap((juror) => axes.map((axis) => detail!.jury![juror]![axis]!));
    const { value, low, high } = clipped(tInterval(cases.map((tries) => (mean(tries.flatMap(own)) - 1) / 4)));
    const mark = (share: number) => (1 + 4 * share).toFixed(2);
    return low === null || high === null ? mark(value) : `${mark(value)} (${mark(low)} to ${mark(high)})`;
  };
  const axes = [...JURY_AXES.keys()];
  const row = (name: string, jurors: number[]) => ({
    cells: [name, ...axes.map((axis) => meanMark(jurors, [axis])), meanMark(jurors, axes)],
  });
  const rows = graders.map(({ label }, juror) => row(label, [juror]));
  const ratings: TaskSection = {
    title: 'The jury’s marks',
    says: `The mean mark is ${meanMark([...graders.keys()], axes)} on the scale of 1 to 5.`,
    hint: 'Each juror sees the task, the reference and the answer. The figures in brackets are 95% intervals.',
    table: {
      head: ['Juror', ...JURY_AXES.map(humanise), 'Mean'],
      rows: graders.length > 1 ? [...rows, row('Whole jury', [...graders.keys()])] : rows,
    },
  };
  const title = 'Where the jurors disagree';
  if (graders.length < 2)
    return [ratings, { title, says: 'With one juror, nothing shows how far the marks depend on it.' }];

  const disputed = marks.filter((mark) => widestGap(mark) >= DISPUTE).length;
  const tally = (axis: number, test: (gap: number) => boolean) =>
    number(marks.filter((mark) => test(widestGap(mark, [axis]))).length);
  const disagreement: TaskSection = {
    title,
    says: `On ${number(disputed)} of ${count(marks.length, 'answer')}, two jurors were ${DISPUTE} or more marks apart.`,
    table: {
      head: ['Answers', 'All agree', 'Under 2 marks apart', '2 or more apart'],
      rows: JURY_AXES.map((name, axis) => ({
        cells: [
          humanise(name),
          tally(axis, (gap) => gap === 0),
          tally(axis, (gap) => gap > 0 && gap < DISPUTE),
          tally(axis, (gap) => gap >= DISPUTE),
        ],
      })),
    },
    lists: disputed > 0 ? [{ label: 'Disputed answers', selection: 'disputed' }] : [],
  };
  return [ratings, disagreement];
}
