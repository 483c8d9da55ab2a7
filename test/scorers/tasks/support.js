import { taskScorers } from '../../../src/scorers/tasks';

export const judge = (item, text) =>
  taskScorers[item.kind].judge(
    { conversation: [], ...item },
    { answer: { text, finish: 'complete' } },
    { graders: [] },
  );

/** One reply to each case, or a list of its tries. */
export const marksOf = (cases, replies) =>
  cases.flatMap((item, position) =>
    [replies[position]].flat().map((reply, repeat) => ({
      ...judge(item, reply),
      position,
      repeat,
      kind: item.kind,
      tags: item.tags ?? [],
    })),
  );
