// Shaped from Ollama 0.24.0's own replies, and the types in the `ollama` package, 0.6.4.

const chat = (content, done_reason = 'stop') => ({
  body: {
    model: 'tiny',
    message: { role: 'assistant', content, thinking: 'Let me think.' },
    done: true,
    done_reason,
    prompt_eval_count: 1200,
    eval_count: 50,
  },
});

const error = (status, message) => ({ status, body: { error: message } });

export const ollama = {
  provider: 'ollama',
  path: () => '/api/chat',
  headers: { authorization: 'Bearer secret-key' },
  always: { stream: false, truncate: false, shift: false, options: { num_ctx: 8192 } },
  get: (path, name) =>
    ({
      '/': { body: 'Ollama is running' },
      '/api/version': { body: { version: '0.24.0' } },
      '/api/tags': { body: { models: [{ name, digest: 'c32ea9a80a2b5e7a2a8b9676' }] } },
    })[path],
  usage: { input: 1200, cachedInput: 0, output: 50 },
  version: (name) => `${name} (c32ea9a80a2b)`,
  answer: chat,
  cutOff: (content) => chat(content, 'length'),
  allReasoning: chat('', 'length'),
  schemaIn: (body) => body.format,
  limitIn: (body) => body.options.num_predict,
  failures: {
    'a long prompt': [error(400, 'the input length exceeds the context length'), 'skip', /too long/],
    'too little memory': [
      error(500, 'model requires more system memory (9 GiB) than is available (4 GiB)'),
      'stop',
      /memory/,
    ],
    'a full queue': [
      error(503, 'server busy, please try again.  maximum pending requests exceeded'),
      'retry',
      /busy/,
    ],
  },
};
