import { MLCEngine } from '@mlc-ai/web-llm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WebLlm } from '../../../src/providers/device/webllm';
import { CHATML } from './webllm-files';

const user = (content) => ({ role: 'user', content });
const chatMl = (messages) =>
  `${messages.map(({ role, content }) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join('')}<|im_start|>assistant\n`;

/** The conversation that WebLLM's own code makes of what Locum sends. It does not export the class. */
async function conversationOf(messages, conv_template = CHATML, tokenizer) {
  let config, conversation;
  const pipeline = {
    getConversationObject() {},
    getFinishReason() {},
    resetChat() {},
    setConversation: (made) => void (conversation = made),
  };
  const engine = {
    reload: async (_, options) => void (config = { conv_template, ...options }),
    async chatCompletion(request) {
      const { inputStr } = MLCEngine.prototype.preparePrefillInput(request, pipeline, config, false);
      conversation.appendMessage('user', inputStr);
      conversation.appendReplyHeader('assistant');
      return [{ choices: [{ delta: {}, finish_reason: 'abort' }] }];
    },
  };
  const files = Object.entries({ 'mlc-chat-config.json': { conv_template }, 'tokenizer.json': tokenizer })
    .filter(([, json]) => json)
    .map(([name, json]) => new File([JSON.stringify(json)], name));
  const webLlm = new WebLlm(
    () => engine,
    async () => files,
  );
  await webLlm.load({ folder: 'f' }, 4096, () => {});
  await webLlm.generate({ messages, maxTokens: 1 }, () => {});
  return conversation;
}

const promptOf = async (...given) => (await conversationOf(...given)).getPromptArray().join('');

test('a case with no system prompt is given none', async () => {
  expect(await promptOf([user('Hello')])).toBe(chatMl([user('Hello')]));
});

// The templates below have the shapes of MLC's mistral_default, deepseek_v3 and ministral3.
test.each([
  [
    {
      system_template: '[INST] {system_message}',
      add_role_after_system_message: false,
      roles: { user: '[INST]', assistant: '[/INST]' },
      seps: [' '],
      role_content_sep: ' ',
      role_empty_sep: '',
    },
    '[INST] Is $$5 enough? [/INST]',
  ],
  [
    {
      system_template: '<begin>{system_message}',
      roles: { user: '<User>', assistant: '<Assistant>' },
      seps: [''],
      role_content_sep: '',
      role_empty_sep: '',
    },
    '<begin><User>Is $$5 enough?<Assistant>',
  ],
  [
    {
      system_template: '[SYSTEM_PROMPT]{system_message}[/SYSTEM_PROMPT]',
      role_templates: { user: '[INST]{user_message}[/INST]' },
      roles: { user: '', assistant: '' },
      seps: [''],
      role_content_sep: '',
      role_empty_sep: '',
    },
    '[INST]Is $$5 enough?[/INST]',
  ],
])('another template keeps its own markers: %#', async (template, prompt) => {
  expect(await promptOf([user('Is $$5 enough?')], { ...CHATML, ...template })).toBe(prompt);
});

test('dollar signs and placeholders reach the model as they were written, in every turn', async () => {
  const placeholders = ['system_message', 'user_message', 'assistant_message', 'function_string'];
  const pieces = ['$', '$$', '$&', '$`', "$'", '$1', 'a ', ...placeholders.map((name) => `{${name}}`)];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.tuple(text, text, text, text), async (texts) => {
      const messages = ['system', 'user', 'assistant', 'user'].map((role, at) => ({
        role,
        content: texts[at],
      }));
      expect(await promptOf(messages)).toBe(chatMl(messages));
    }),
  );
});

const added = (tokens) => ({
  added_tokens: Object.entries(tokens).map(([content, id]) => ({ id, content })),
});

test.each([
  [
    'those of Qwen3.5, not the Qwen2 ones in its config',
    CHATML,
    added({ '<|endoftext|>': 248044, '<|im_start|>': 248045, '<|im_end|>': 248046 }),
    [248044, 248046],
  ],
  [
    'all those of Llama 3, which has no stop strings',
    { ...CHATML, stop_str: [], stop_token_ids: [128001, 128009] },
    added({ '<|begin_of_text|>': 128000, '<|end_of_text|>': 128001, '<|eot_id|>': 128009 }),
    [128001, 128009],
  ],
  ['those of the config, where there is no tokenizer.json', CHATML, undefined, CHATML.stop_token_ids],
])('the stop ids are %s', async (_, template, tokenizer, ids) => {
  expect((await conversationOf([user('Hello')], template, tokenizer)).getStopTokens()).toEqual(ids);
});
