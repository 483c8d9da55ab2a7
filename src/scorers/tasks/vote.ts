import type { Mark } from '../../domain/scorer';
import { byCase } from '../../stats/case-scores';
import { grouped } from '../../stats/grouped';

export interface Vote {
  /** 1 or 0. A tie scores the share of the tied answers that are right, as a fair draw would. */
  score: number;
  /** The winner's share of all tries: the confidence. */
  share: number;
}

function voteOf(tries: Mark[]): Vote {
  const readable = tries.filter(({ parsed }) => typeof parsed === 'string');
  const camps = [...grouped(readable, ({ parsed }) => parsed).values()];
  const most = Math.max(0, ...camps.map((camp) => camp.length));
  const winners = camps.filter((camp) => camp.length === most);
  const right = winners.filter(([first]) => first!.score === 1);
  return { score: right.length / winners.length || 0, share: most / tries.length };
}

/** The plurality vote of each case; none unless cases were tried more than once. */
export function votesOf(marks: Mark[]): Vote[] {
  const cases = byCase(marks);
  return cases.some((tries) => tries.length > 1) ? cases.map(voteOf) : [];
}
