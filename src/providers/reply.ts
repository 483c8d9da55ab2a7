import type { Reply } from '../domain/provider';

const OPENING = /^\s*(?:<(think|thinking)>|\[THINK\]|<unused94>)/i;
const CLOSING = /<\/think>|\[\/THINK\]|<unused95>/i;

/**
 * Drops a leading think block. A chat template may have supplied its opening tag, and a reply that was cut off
 * lacks the closing one. Tags that a reply merely mentions are part of its text.
 */
export function withoutReasoning(text: string): string {
  const opening = OPENING.exec(text);
  const closing = (opening?.[1]?.toLowerCase() === 'thinking' ? /<\/thinking>/i : CLOSING).exec(text);
  if (!closing) return opening ? '' : text;
  const rest = text.slice(closing.index + closing[0].length);
  if (opening) return withoutReasoning(rest.trimStart());
  const before = text.slice(0, closing.index);
  // A grader may quote the tag from an answer, inside its JSON.
  return /<think>|\[THINK\]|^\s*(```\w*\s*)?\{\s*"/i.test(before) ? text : rest.trimStart();
}

export const replied = (reply: Reply): { ok: true; value: Reply } => ({
  ok: true,
  value: { ...reply, text: withoutReasoning(reply.text) },
});

export const refused = (): { ok: true; value: Reply } => ({
  ok: true,
  value: { text: '', finish: 'refused' },
});
