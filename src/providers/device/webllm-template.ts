import type { ConvTemplateConfig } from '@mlc-ai/web-llm/lib/config';
import type { Turn } from '../../domain/case';

export type Template = ConvTemplateConfig;

/** What is used of a model's tokenizer.json. */
export interface Tokenizer {
  added_tokens?: { id: number; content: string }[];
}

/** The Qwen3.5 builds list Qwen2's stop ids, which in their own tokenizer are pieces of Korean and Thai. */
function stopIds({ stop_token_ids, stop_str }: Template, { added_tokens = [] }: Tokenizer): number[] {
  const stops = added_tokens.filter(
    ({ id, content }) => stop_token_ids.includes(id) || stop_str.includes(content),
  );
  return stops.length > 0 ? stops.map(({ id }) => id) : stop_token_ids;
}

/** What must change in a model's chat template, so that it reads the case alone and stops only at the end. */
export const corrections = (template: Template, tokenizer: Tokenizer): Partial<Template> => ({
  stop_token_ids: stopIds(template, tokenizer),
  system_message: '',
  // An empty system turn is left out. Some templates have no such turn, and keep their first token here.
  render_empty_system_message: !/sys/i.test(template.system_template.replace('{system_message}', '')),
  // `verbatim` fills these in. WebLLM would drop a `{function_string}` from the case, and expand its `$&`.
  role_templates: undefined,
});

/** The turns to give a corrected template, so that their text reaches the model as it is. */
export const verbatim = (turns: Turn[], { role_templates }: Template): Turn[] =>
  turns.map(({ role, content }) => {
    // WebLLM passes this to `String.replace`, which reads `$$` as one `$`.
    if (role === 'system') return { role, content: content.split('$').join('$$') };
    const frame = role_templates?.[role]?.replace('{function_string}', '');
    return { role, content: frame?.replace(`{${role}_message}`, () => content) ?? content };
  });
