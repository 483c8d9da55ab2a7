/** The chat template in the config of the Qwen builds. */
export const CHATML = {
  system_template: '<|im_start|>system\n{system_message}<|im_end|>\n',
  system_message: 'You are a helpful assistant.',
  roles: { user: '<|im_start|>user', assistant: '<|im_start|>assistant' },
  role_templates: { user: '{user_message}', assistant: '{assistant_message}' },
  seps: ['<|im_end|>\n'],
  role_content_sep: '\n',
  role_empty_sep: '\n',
  stop_str: ['<|endoftext|>', '<|im_end|>'],
  stop_token_ids: [151643, 151645],
};

/** The files of a WebLLM model. Its library is valid WebAssembly that holds no model. */
export function webLlmFiles() {
  const shards = { 'params_shard_0.bin': 'a'.repeat(3000), 'params_shard_1.bin': 'b'.repeat(2000) };
  const records = Object.entries(shards).map(([dataPath, { length }]) => ({
    dataPath,
    nbytes: length,
    records: [],
  }));
  return {
    'mlc-chat-config.json': JSON.stringify({
      tokenizer_files: ['tokenizer.json'],
      context_window_size: 8192,
      conv_template: CHATML,
    }),
    'tensor-cache.json': JSON.stringify({ records }),
    'model.wasm': '\0asm\x01\0\0\0',
    'tokenizer.json': '{}',
    ...shards,
  };
}
