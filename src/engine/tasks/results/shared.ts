import type { Estimate, Mark } from '../../../domain/scorer';
import { interval, percent } from '../../../domain/words';
import { type Selection, UNREAD_NAMES } from '../../../presentation/task-results';

export const figure = (estimate: Estimate): string => `${percent(estimate.value)} (${interval(estimate)})`;

export const rightOf = ({ detail }: Mark): string => detail?.expected?.join(', ') ?? '';
export const givenOf = ({ detail, parsed }: Mark): string =>
  detail?.unread ? UNREAD_NAMES[detail.unread] : (detail?.given?.join(', ') ?? parsed ?? '');

const without = (items: string[] = [], others: string[] = []): string[] =>
  items.filter((item) => !others.includes(item));
export const omitted = ({ detail }: Mark): string[] => without(detail?.expected, detail?.given);
export const added = ({ detail }: Mark): string[] => without(detail?.given, detail?.expected);

/** Jurors this far apart on one axis disagree. */
export const DISPUTE = 2;

export const widestGap = ({ detail }: Mark, axes = [0, 1, 2]): number =>
  Math.max(
    ...axes.map((axis) => {
      const marks = detail?.jury?.flatMap((own) => own?.[axis] ?? []) ?? [];
      return Math.max(...marks) - Math.min(...marks);
    }),
  );

/** Two likeness figures are never quite equal, so only a gap of ten points counts there. */
const LIKENESS_GAP = 0.1;

export function differs({ kind, score, detail }: Mark): boolean {
  const gap = Math.abs((detail?.published?.score ?? score!) - score!);
  return gap > (kind === 'overlap' ? LIKENESS_GAP : 1e-9);
}

/** Why a mark belongs to a selection; nothing if it does not. */
export function noteFor(selection: Selection, mark: Mark): string | false {
  switch (selection) {
    case 'unread':
      return mark.detail?.unread !== undefined && givenOf(mark);
    case 'differs':
      return (
        differs(mark) &&
        `Locum ${percent(mark.score!, 0)}, published rule ${percent(mark.detail!.published!.score, 0)}`
      );
    case 'disputed':
      return widestGap(mark) >= DISPUTE && `${widestGap(mark)} marks apart`;
    case 'omits':
      return omitted(mark).join('; ');
    case 'adds':
      return added(mark).join('; ');
    default:
      return rightOf(mark) === selection[0] && givenOf(mark) === selection[1] && `Gave: ${selection[1]}`;
  }
}
