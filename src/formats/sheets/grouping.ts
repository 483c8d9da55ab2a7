import type { Problem, Question } from '../../domain/format';
import { quoted } from '../values';
import type { Row } from './rows';

const wording = (conversation: unknown) =>
  typeof conversation === 'string' ? conversation.replace(/\s+/g, ' ') : JSON.stringify(conversation);

const conversationIn = (rows: Row[]) => rows.find((row) => row.conversation !== undefined)?.conversation;

/** A run of adjacent rows about one case. */
function blocksOf(rows: Row[], problems: Problem[]): Row[][] {
  const blocks: Row[][] = [];
  let said: string | undefined;
  for (const row of rows) {
    const block = blocks.at(-1);
    const [first, last] = [block?.[0], block?.at(-1)];
    const says = row.conversation === undefined ? undefined : wording(row.conversation);
    const sameId = row.key === undefined || row.key === first?.key;
    const sameText = says === undefined || said === undefined || says === said;
    // After rows that left it blank, a conversation written out again with its id starts something new.
    const restated = row.key && says && said && last?.conversation === undefined;
    const continues = row.whole
      ? !row.key && !says && row.criteria.length > 0
      : sameId && sameText && !restated;
    if (block && continues) {
      block.push(row);
      said ??= says;
      if (row.whole)
        problems.push({
          level: 'warning',
          at: row.at,
          message: 'These criteria were added to the case above.',
        });
      continue;
    }
    if (!row.key && says && first?.key)
      problems.push({
        level: 'warning',
        at: row.at,
        message:
          'This row has a new conversation but no id, so it starts a case that is numbered by its position.',
      });
    blocks.push([row]);
    said = says;
  }
  return blocks;
}

const SCATTERED = 'scattered';

/** Sorts rows into cases. Rows of one id that lie apart are joined only if that is plain, or the user says so. */
export function groupRows(
  rows: Row[],
  replies: Record<string, string>,
  problems: Problem[],
): { groups: Row[][]; questions: Question[] } {
  const groups: Row[][] = [];
  const questions: Question[] = [];
  const byKey = new Map<string, Row[]>();
  for (const block of blocksOf(rows, problems)) {
    const { at, id, key, whole } = block[0]!;
    const conversation = conversationIn(block);
    const name = key ?? wording(conversation) ?? '';
    const earlier = whole ? undefined : byKey.get(name);
    const earlierText = earlier && conversationIn(earlier);
    const plain = earlier && (conversation === undefined || earlierText === undefined);
    const unclear = earlier && !plain && wording(conversation) === wording(earlierText);
    if (unclear && !replies[SCATTERED] && questions.length === 0)
      questions.push({
        id: SCATTERED,
        text: `The case ${quoted(id ?? conversation)} starts in row ${earlier[0]!.at} and again in row ${at}, with the same conversation. Is that one case or two? The reply holds for every such case.`,
        options: [
          { value: 'join', label: 'One case: join its criteria' },
          { value: 'apart', label: 'Two cases, each with its own rubric' },
        ],
      });
    if (plain || (unclear && replies[SCATTERED] !== 'apart')) {
      problems.push({
        level: 'warning',
        at,
        message: `This continues the case that starts in row ${earlier[0]!.at}.`,
      });
      for (const row of block) earlier.push(row);
    } else {
      groups.push(block);
      byKey.set(name, block);
    }
  }
  return { groups, questions };
}
