import type { Mark } from '../../../domain/scorer';
import { count, number } from '../../../domain/words';
import { NORMALISATION, type TaskSection } from '../../../presentation/task-results';
import { grouped } from '../../../stats/grouped';
import { added, omitted } from './shared';

const COMMONEST = 8;

function commonest(names: string[]): string[] {
  const groups = [...grouped(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  return groups.slice(0, COMMONEST).map(([name, times]) => `${name.slice(0, 80)} (${number(times.length)})`);
}

export function errorProfile(marks: Mark[]): TaskSection[] {
  const [missing, extra] = [marks.flatMap(omitted), marks.flatMap(added)];
  const due = marks.reduce((sum, { detail }) => sum + (detail?.expected?.length ?? 0), 0);
  const overlapping = marks.flatMap((mark) =>
    added(mark).filter((name) => omitted(mark).some((other) => other.includes(name) || name.includes(other))),
  );
  const [left, right] = [commonest(missing), commonest(extra)];
  const profile: TaskSection = {
    title: 'Omissions against additions',
    says:
      `The model left out ${number(missing.length)} of ${count(due, 'entity', 'entities')}, and added ${number(extra.length)} that the key does not have.` +
      (overlapping.length > 0
        ? ` Of those added, ${count(overlapping.length, 'is', 'are')} a longer or shorter form of one left out.`
        : ''),
    hint: NORMALISATION,
    lists: [
      ...(missing.length > 0
        ? [{ label: 'Answers that left something out', selection: 'omits' as const }]
        : []),
      ...(extra.length > 0 ? [{ label: 'Answers that added something', selection: 'adds' as const }] : []),
    ],
  };
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, i) => ({
    cells: [left[i] ?? '–', right[i] ?? '–'],
  }));
  const table = { head: ['Left out (times)', 'Added (times)'], rows };
  return rows.length > 0 ? [profile, { title: 'Commonest errors', table, quotes: true }] : [profile];
}
