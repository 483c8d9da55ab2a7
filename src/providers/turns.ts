import type { Turn } from '../domain/case';
import type { ChatRequest } from '../domain/provider';

export const systemText = (messages: Turn[]): string =>
  messages
    .filter(({ role }) => role === 'system')
    .map(({ content }) => content)
    .join('\n\n');

export const withoutSystem = <T extends { role: string }>(messages: T[]): T[] =>
  messages.filter(({ role }) => role !== 'system');

/** OpenAI's marker, and the option without which it writes every prompt to the cache. */
export const BREAKPOINT = { prompt_cache_breakpoint: { mode: 'explicit' } };
export const ONLY_MARKED = { prompt_cache_options: { mode: 'explicit' } };

export interface PartedTurn {
  role: Turn['role'];
  content: string | object[];
}

/** Splits the last message where sibling calls begin to differ, and puts the API's `marker` on the shared part. */
export function markedForCache(
  { messages, cache }: ChatRequest,
  marker: object,
  type = 'text',
): PartedTurn[] {
  const last = messages.at(-1);
  if (!cache || !last) return messages;
  const at = Math.max(0, last.content.length - cache.tail);
  const [shared, own] = [last.content.slice(0, at), last.content.slice(at)];
  if (!shared.trim() || !own.trim()) return messages;
  const content = [
    { type, text: shared, ...marker },
    { type, text: own },
  ];
  return [...messages.slice(0, -1), { role: last.role, content }];
}
