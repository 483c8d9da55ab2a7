import type { CaseKind } from '../../domain/case';
import { number } from '../../domain/words';
import { coverageChart, type TaskSection } from '../../presentation/task-results';
import { type Content, figure, grid, heading, note, paragraph, table } from './markup';
import type { StudiedRun } from './study';

/** It is headed so as to need no hint: the screen's speaks of clicking. */
const confusion = ({ rows, columns, counts }: NonNullable<TaskSection['matrix']>): Content =>
  grid(
    ['Right answer', ...columns.map((column) => `Gave ${column}`)],
    rows.map((row, index) => [row, ...counts[index]!.map(number)]),
    'even',
  );

/** What the screens show of an exam or task besides its score, model by model. */
export const taskDetails = (runs: StudiedRun[], kind: CaseKind): Content =>
  runs.map(({ label, tasks }) =>
    tasks
      .filter((section) => section.kind === kind)
      .map((section) => [
        heading(runs.length > 1 ? `${section.title}: ${label}` : section.title),
        paragraph(section.says),
        section.hint && !section.matrix && note(section.hint),
        section.curve && figure(coverageChart(section.curve)),
        section.table && table(section.table),
        section.matrix && confusion(section.matrix),
      ]),
  );
