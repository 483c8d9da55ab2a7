/** What chatbots call themselves and their makers, whatever a run calls them. */
const WELL_KNOWN =
  'ChatGPT OpenAI Claude Anthropic Gemini Gemma MedGemma Llama Mistral DeepSeek Qwen Grok Copilot';

export const MASK = '[name hidden]';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const whole = (pattern: string, flags: string): RegExp =>
  new RegExp(`(?<![\\p{Script=Latin}\\p{N}])(?:${pattern})(?![\\p{Script=Latin}\\p{N}])`, flags);

/** Such as "Baseline" or "triage bot", which an answer may use in their ordinary sense. */
const isOrdinary = (name: string): boolean => /^\p{Lu}?\p{Ll}+( \p{Ll}+)*$/u.test(name);

/**
 * Hides the models' names where an answer gives them away. An ordinary word is hidden only where it has a capital, and
 * not if the user brought it up, as a patient's name, or the answer also uses it without one.
 */
export function masker(names: string[]): (answer: string, asked: string) => string {
  const all = [...new Set([...names, ...WELL_KNOWN.split(' ')].map((name) => name.trim()))]
    .filter((name) => name.length > 2 && /\p{L}/u.test(name))
    .sort((a, b) => b.length - a.length);
  const marked = all.filter((name) => !isOrdinary(name)).map(escaped);
  const distinctive = whole([...marked, 'GPT-?\\d(?:[\\w.-]*\\w)?'].join('|'), 'giu');
  const ordinary = whole(all.filter(isOrdinary).map(escaped).join('|'), 'giu');
  return (answer, asked) =>
    answer.replace(distinctive, MASK).replace(ordinary, (found) => {
      const plain = escaped(found.toLowerCase());
      const isName =
        /^\p{Lu}\p{Ll}/u.test(found) && !whole(plain, 'iu').test(asked) && !whole(plain, 'u').test(answer);
      return isName ? MASK : found;
    });
}
