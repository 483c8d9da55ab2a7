import type { Criterion, RubricCase } from '../domain/case';
import { conversationOf } from './conversation';
import { criterionOf, scorable } from './rubric';
import { Invalid } from './values';

const USUAL_POINTS = 5;
const [MOST_CRITERIA, MOST_CHARACTERS] = [50, 200_000];

const BULLET = /^([-–•*]|\d+[.)])\s+/;
const CRITICAL = /^!\s*/;
/** A bare number counts only as a spreadsheet cell of its own: "999 is called" is a criterion. */
const POINTS = [
  /^[[(]?(?<points>[+−–-]\d{1,2}(\.\d+)?)[\])]?:?\s+(?<text>.+)$/,
  /^[[(](?<points>\d{1,2})[\])]:?\s+(?<text>.+)$/,
  /^(?<text>.+)\s[[(](?<points>[+−–-]\d{1,2})[\])]$/,
  /^(?<text>.+)\t(?<points>[+−–-]?\d+([.,]\d+)?)$/,
  /^(?<points>\d+)\t(?<text>.+)$/,
];

function criterionIn(line: string, index: number): Criterion {
  const written = line.replace(BULLET, '');
  const rest = written.replace(CRITICAL, '');
  const { points = String(USUAL_POINTS), text = rest } =
    POINTS.map((form) => form.exec(rest)).find(Boolean)?.groups ?? {};
  const critical = CRITICAL.test(written) || CRITICAL.test(text);
  return criterionOf(
    { text: text.replace(CRITICAL, '').trim(), points: points.replace(/[−–]/, '-'), critical },
    `criterion ${index + 1}`,
  );
}

/** A case from a pasted conversation, and criteria one to a line, each with optional points and `!` for critical. */
export function pastedCase(conversation: string, criteria: string): RubricCase {
  const lines = criteria
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (lines.length > MOST_CRITERIA) throw new Invalid(`Give at most ${MOST_CRITERIA} criteria.`);
  if (conversation.length + criteria.length > MOST_CHARACTERS)
    throw new Invalid('This is too long for a quick comparison: the limit is 200,000 characters.');
  return {
    id: '1',
    kind: 'rubric',
    tags: [],
    conversation: conversationOf(conversation),
    criteria: scorable(lines.map(criterionIn)),
  };
}
