import type { Case, Turn } from '../domain/case';
import { conversationOf } from './conversation';
import { Invalid, quoted } from './values';

interface Match {
  /** Several, where one id and conversation carry several rubrics. */
  positions: number[];
  warning?: string;
}

/** Excel turns 007 into 7, and people change letter case. */
const loosely = (id: string) =>
  id
    .trim()
    .toLowerCase()
    .replace(/^'?0*(?=\d)/, '')
    .replace(/^(\d+)\.0$/, '$1');

const letters = (turns: Turn[]) =>
  turns.map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')).join('');

function lettersOf(typed: string | undefined): string | undefined {
  try {
    return typed && letters(conversationOf(typed));
  } catch {
    return undefined;
  }
}

function indexBy(keys: string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  keys.forEach((key, position) => (index.get(key) ?? index.set(key, []).get(key)!).push(position));
  return index;
}

/** Finds the case that a row of answers means, by its id and, where the row has it, its conversation. */
export function caseFinder(cases: Case[]): (id?: string, conversation?: string) => Match {
  const texts = cases.map(({ conversation }) => letters(conversation));
  const exact = indexBy(cases.map(({ id }) => id));
  const loose = indexBy(cases.map(({ id }) => loosely(id)));
  const byText = indexBy(texts);

  return (id, conversation) => {
    const said = lettersOf(conversation);
    const alike = (said && byText.get(said)) || [];
    const named = id === undefined ? alike : (exact.get(id) ?? loose.get(loosely(id)) ?? []);
    if (named.length === 0) {
      const what = id === undefined ? 'This row names no case' : `There is no case ${quoted(id)}`;
      return { positions: [], warning: `${what}, so its answer was left out.` };
    }
    const agreeing = named.filter((position) => texts[position] === said);
    if (agreeing.length > 0) return { positions: agreeing };
    if (alike.length > 0)
      throw new Invalid(
        `This row names case ${quoted(id)} but holds the conversation of case ${quoted(cases[alike[0]!]!.id)}. Was one column sorted alone?`,
      );
    if (named.some((position) => texts[position] !== texts[named[0]!]))
      throw new Invalid(
        `${named.length} cases have the id ${quoted(id)}. Add the conversation column to tell them apart.`,
      );
    // Other kinds of case are asked with options or instructions around their text.
    const changed = said && cases[named[0]!]!.kind === 'rubric';
    return changed
      ? { positions: named, warning: `The conversation here is not the one that case ${quoted(id)} has now.` }
      : { positions: named };
  };
}
