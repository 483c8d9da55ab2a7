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
 * Hides the models' names where an answer gives them away. An ordinary word is hidden only where it is used as a
 * name, with a capital inside a sentence, and is not one that the user brought up, such as a patient's.
 */
export function masker(names: string[]): (answer: string, asked: string) => string {
  const all = [...new Set([...names, ...WELL_KNOWN.split(' ')].map((name) => name.trim()))]
    .filter((name) => name.length > 2 && /\p{L}/u.test(name))
    .sort((a, b) => b.length - a.length);
  const marked = all.filter((name) => !isOrdinary(name)).map(escaped);
  const distinctive = whole([...marked, 'GPT-?\\d(?:[\\w.-]*\\w)?'].join('|'), 'giu');
  const ordinary = whole(all.filter(isOrdinary).map(escaped).join('|'), 'giu');
  return (answer, asked) =>
    answer.replace(distinctive, MASK).replace(ordinary, (found: string, at: number, text: string) => {
      const isName =
        /^\p{Lu}\p{Ll}/u.test(found) && /[\p{L},] [*_]*$/u.test(text.slice(Math.max(0, at - 5), at));
      return isName && !asked.includes(found) ? MASK : found;
    });
}
