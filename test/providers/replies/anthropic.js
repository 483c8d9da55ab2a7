// Shaped from the types in @anthropic-ai/sdk 1.25.0: Message, Usage, StopReason and ErrorResponse.

export const message = (text, stop_reason = 'end_turn', usage = {}) => ({
  body: {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'version-1',
    content: [
      { type: 'thinking', thinking: 'Let me think.', signature: 'x' },
      ...(text ? [{ type: 'text', text, citations: null }] : []),
    ],
    stop_reason,
    stop_details: stop_reason === 'refusal' ? { type: 'refusal', category: 'bio', explanation: null } : null,
    usage: {
      input_tokens: 200,
      cache_read_input_tokens: 1000,
      cache_creation_input_tokens: null,
      output_tokens: 50,
      ...usage,
    },
  },
});

export const error = (status, type, message, details, headers) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message, details } },
});
export const invalid = (message) => error(400, 'invalid_request_error', message);

export const anthropic = {
  provider: 'anthropic',
  path: () => '/v1/messages',
  headers: {
    'x-api-key': 'secret-key',
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  },
  always: { system: 'Be brief.' },
  get: (path, name) =>
    path === '/v1/models?limit=1000'
      ? { body: { data: [{ type: 'model', id: name }], has_more: false } }
      : undefined,
  answer: message,
  cutOff: (text) => message(text, 'model_context_window_exceeded'),
  allReasoning: message('', 'max_tokens'),
  schemaIn: (body) => body.output_config?.format?.schema,
  limitIn: (body) => body.max_tokens,
  refusals: { 'a refusal': message('', 'refusal') },
  rejects: {
    temperature: invalid('`temperature` is deprecated for this model.'),
    schema: invalid("'claude-3-haiku' does not support output format."),
  },
  failures: {
    'a bad key': [error(401, 'authentication_error', 'invalid x-api-key'), 'stop', /key was not accepted/],
    'an account closed to browsers': [
      error(401, 'authentication_error', 'CORS requests are not allowed for this Organization'),
      'stop',
      /key may be right/,
    ],
    'spent credit': [
      invalid('Your credit balance is too low to access the Anthropic API.'),
      'stop',
      /credit or quota/,
    ],
    'a spend limit': [
      error(429, 'rate_limit_error', 'Limit.', { error_code: 'enforced_spend_limit_reached' }),
      'stop',
      /credit or quota/,
    ],
    'a rate limit': [
      error(429, 'rate_limit_error', 'Too many.', undefined, { 'retry-after': '7' }),
      'wait',
      /rate limit/,
      7000,
    ],
    overload: [error(529, 'overloaded_error', 'Overloaded'), 'retry', /Overloaded/],
    'a long prompt': [invalid('prompt is too long: 210000 tokens > 200000 maximum'), 'skip', /too long/],
    'a huge request': [
      error(413, 'request_too_large', 'Request exceeds the maximum size'),
      'skip',
      /too long/,
    ],
  },
  billedFailures: { 'a broken schema': [message('{"a":', 'schema_enforcement_failed'), /form/] },
};
