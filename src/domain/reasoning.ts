import type { Reply } from './provider';

const tags = (name: string): [string, string] => [`<${name}>`, `</${name}>`];

/** gpt-oss names a channel before each message. Servers that drop special tokens leave the bare words. */
const channel = (names: string): string =>
  String.raw`(?:<\|start\|>assistant)?<\|channel\|>(?:${names})(?:[^<\n]{0,80}<\|constrain\|>)?[^<\n]{0,80}<\|message\|>`;
const FINAL = `${channel('final')}|assistantfinal`;

/** How each family of models opens and closes a thought. */
const THOUGHTS = [
  ...['think', 'thinking', 'thought', 'reasoning', 'seed:think'].map(tags),
  [String.raw`\[THINK\]`, String.raw`\[/THINK\]`],
  ['<details type="reasoning"[^<>]{0,200}>', '</details>'],
  ['◁think▷', '◁/think▷'],
  ['<unused94>', '<unused95>'],
  [String.raw`<\|channel>thought`, String.raw`<channel\|>`],
  [String.raw`<\|START_THINKING\|>`, String.raw`<\|END_THINKING\|>`],
  [String.raw`<\|begin_of_thought\|>`, String.raw`<\|end_of_thought\|>`],
  [channel('analysis|commentary'), String.raw`${FINAL}|<\|(?:end|call)\|>`],
];
/** The first of each pair of groups is an opening, and the second its closing. */
const MARKER = new RegExp(
  THOUGHTS.flat()
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'gi',
);

/** What is left of an opening once its special tokens are dropped. */
const BARE_OPENING = /^(?:analysis(?=[\p{L}\p{N}])|thought\n)/u;
const ENDING = /<\|(?:return|end)\|>\s*$/;
/** These close other things too, such as Phi's turns. */
const COMMON_CLOSING = /^(?:<\|(?:end|call)\|>|<\/details>)$/i;

export const startsWithJson = (text: string): boolean => /^\s*(?:```\w*\s*)?\{\s*"/.test(text);

/** An opening in running text is a thought if the thought follows at once: "write <think> and </think>" is none. */
const opensThought = (before: string, after: string): boolean =>
  /(?:^|[\n:])\s*$/.test(before) || /^[\p{L}\p{N}\r\n]/u.test(after);

/**
 * The reply as a reader would see it. A chat template may have opened the first thought, and a reply that was cut
 * off has not closed its last. Markers that a reply merely mentions are part of its text.
 */
export function withoutReasoning<R extends Pick<Reply, 'text' | 'thought'>>(reply: R): R {
  if (reply.thought) return reply;
  const text = reply.text.replace(ENDING, '');
  let thought: Reply['thought'] = BARE_OPENING.test(text) ? 'opened' : undefined;
  /** The family whose thought is open. */
  let open: number | 'any' | undefined = thought && 'any';
  let [shown, from, isMentioned] = ['', 0, false];

  for (const match of text.matchAll(MARKER)) {
    const [{ index }, [marker, ...groups]] = [match, match];
    const group = groups.findIndex(Boolean);
    const [family, isClosing, end] = [group >> 1, group % 2 === 1, index + marker.length];
    if (open !== undefined) {
      if (isClosing && (open === family || open === 'any')) [open, from] = [undefined, end];
    } else if (startsWithJson(text.slice(from, from + 200))) {
      // A grader may quote a marker from an answer.
      break;
    } else if (isClosing) {
      const isQuoted = text[index - 1] === '`' && text[end] === '`';
      if (isQuoted || COMMON_CLOSING.test(marker) || (isMentioned && text[index - 1] !== '\n')) continue;
      thought ??= 'unopened';
      [shown, from] = [thought === 'opened' ? shown + text.slice(from, index) : '', end];
    } else if (opensThought(text.slice(Math.max(from, index - 80), index), text.slice(end, end + 2))) {
      thought ??= 'opened';
      [shown, open] = [shown + text.slice(from, index), family];
    } else isMentioned = true;
  }
  if (!thought) return reply;
  return { ...reply, thought, text: (open === undefined ? shown + text.slice(from) : shown).trim() };
}
