import type { RankingHolds } from '../domain/findings';

export function holdsSentence(holds: RankingHolds): string {
  switch (holds.code) {
    case 'one-model':
      return 'To see whether the ranking holds, grade another model’s answers with both graders too.';
    case 'no-shared-case':
      return 'Cannot tell whether the ranking holds: both graders have scored no case in common.';
    case 'reversed':
      return `The ranking does not hold: the graders put ${holds.a.label} and ${holds.b.label} in opposite orders.`;
    case 'in-part':
      return `The ranking holds only in part: one grader tells ${holds.a.label} from ${holds.b.label}, and the other cannot.`;
    case 'holds':
      return 'The ranking holds: both graders find the same clear differences.';
    case 'no-difference':
      return 'Neither grader can tell these models apart.';
  }
}
