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
    }),
    'tensor-cache.json': JSON.stringify({ records }),
    'model.wasm': '\0asm\x01\0\0\0',
    'tokenizer.json': '{}',
    ...shards,
  };
}
