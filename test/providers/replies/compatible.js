// Chat Completions as llama.cpp, vLLM and LM Studio vary it, and as the types in @openrouter/sdk 1.3.19 do.
import { chat, completion, error, modelList } from './openai.js';

const llama = (code, type, message) => ({ status: code, body: { error: { code, message, type } } });
const vllm = (message) => ({
  status: 400,
  body: { object: 'error', message, type: 'BadRequestError', code: 400 },
});

export const compatible = {
  ...chat,
  provider: 'openai-compatible',
  path: () => '/v1/chat/completions',
  headers: { authorization: 'Bearer secret-key' },
  get: (path, name) => (path === '/v1/models' ? modelList(name) : undefined),
  answer: (content) => completion({ content, reasoning_content: 'Let me think.' }),
  refusals: {
    ...chat.refusals,
    'a gateway’s filter': error(400, '400', 'litellm.ContentPolicyViolationError: filtered'),
  },
  rejects: {
    temperature: error(400, null, '`temperature` is not supported.'),
    schema: {
      status: 422,
      body: { detail: [{ loc: ['body', 'response_format'], msg: 'Extra inputs are not permitted' }] },
    },
  },
  failures: {
    'a bad key': [llama(401, 'authentication_error', 'Invalid API Key'), 'stop', /key was not accepted/],
    'llama.cpp loading': [llama(503, 'unavailable_error', 'Loading model'), 'retry', /Loading model/],
    'llama.cpp’s context': [
      llama(
        400,
        'exceed_context_size_error',
        'request (9000 tokens) exceeds the available context size (4096 tokens)',
      ),
      'skip',
      /too long/,
    ],
    'vLLM’s context': [vllm("This model's maximum context length is 4096 tokens."), 'skip', /too long/],
    'LM Studio’s context': [
      { status: 400, body: { error: 'The model is loaded with context length of only 4096 tokens.' } },
      'skip',
      /too long/,
    ],
    'a template that wants turns in order': [
      vllm('Conversation roles must alternate user/assistant'),
      'skip',
      /conversation/,
    ],
    'a wrong path': [{ status: 404, body: { detail: 'Not Found' } }, 'stop', /Check the address/],
    'a rate limit': [
      error(429, null, 'Slow.', {}, { 'retry-after': '2', 'retry-after-ms': '1500' }),
      'wait',
      /rate limit/,
      1500,
    ],
  },
};

export const routed = (code, message, metadata, status = code) => ({
  status,
  body: { error: { code, message, metadata } },
});

export const openrouter = {
  ...chat,
  provider: 'openrouter',
  path: () => '/api/v1/chat/completions',
  headers: { authorization: 'Bearer secret-key' },
  always: {
    provider: { allow_fallbacks: false, data_collection: 'deny', zdr: true, require_parameters: true },
  },
  get: (path, name) =>
    ({ '/api/v1/key': { body: { data: { label: 'key' } } }, '/api/v1/models': modelList(name) })[path],
  answer: (content) => completion({ content, reasoning: 'Let me think.' }),
  refusals: {
    ...chat.refusals,
    'an upstream’s refusal': {
      body: {
        choices: [{ message: { content: '' }, finish_reason: 'stop', native_finish_reason: 'refusal' }],
      },
    },
    moderation: routed(403, 'Your input was flagged.', { reasons: ['self-harm'], flagged_input: '…' }),
  },
  rejects: { temperature: routed(404, 'No endpoints found that can handle the requested parameters.') },
  failures: {
    'a bad key': [routed(401, 'User not found.'), 'stop', /key was not accepted/],
    'spent credit': [routed(402, 'Insufficient credits.'), 'stop', /credit or quota/],
    'too much in flight': [
      routed(402, 'In-flight budget.', { limit_source: 'openrouter_in_flight_budget' }),
      'wait',
      /rate limit/,
    ],
    'no provider that keeps nothing': [
      routed(404, 'No endpoints found matching your data policy.'),
      'stop',
      /without keeping/,
    ],
    'a key without access': [
      routed(403, 'Forbidden.', { error_type: 'permission_denied' }),
      'stop',
      /not allowed/,
    ],
    'a timeout': [routed(408, 'Timed out.'), 'retry', /Timed out/],
    'a rate limit with status 200': [
      routed(429, 'Rate-limited upstream.', undefined, 200),
      'wait',
      /rate limit/,
    ],
    'a fault in mid-reply': [
      {
        body: {
          choices: [
            {
              message: { content: 'Half of a ContentPolicyViolationError', refusal: null },
              finish_reason: 'error',
              error: { code: 502, message: 'Dropped.' },
            },
          ],
        },
      },
      'retry',
      /Dropped/,
    ],
  },
};
