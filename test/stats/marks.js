/** A mark with only what a test cares about. */
export const mark = (position, score, more = {}) => ({
  position,
  repeat: 0,
  caseId: `case-${position}`,
  kind: 'rubric',
  title: `Case ${position}`,
  tags: [],
  score,
  dollars: {},
  ...more,
});

/** One score to a case, or a list of scores for its tries. */
export const marksOf = (scores, more = () => ({})) =>
  scores.flatMap((tries, position) =>
    [tries].flat().map((score, repeat) => mark(position, score, { repeat, ...more(position, repeat) })),
  );

export const critical = (failed, criterion = 0) => ({ criterion, critical: true, triage: false, failed });
export const triage = (failed, criterion = 0) => ({ criterion, critical: false, triage: true, failed });
