// Shaped from the types in the `openai` package, 6.49.0: ChatCompletion, Response and ErrorObject.

export const error = (status, code, message, more = {}, headers = {}) => ({
  status,
  headers,
  body: { error: { message, type: 'invalid_request_error', param: null, code, ...more } },
});

export const completion = (message, finish_reason = 'stop', more = {}) => ({
  body: {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1798000000,
    model: 'version-1',
    choices: [
      { index: 0, logprobs: null, finish_reason, message: { role: 'assistant', refusal: null, ...message } },
    ],
    usage: {
      prompt_tokens: 1200,
      completion_tokens: 50,
      total_tokens: 1250,
      prompt_tokens_details: { cached_tokens: 1000 },
      completion_tokens_details: { reasoning_tokens: 30 },
    },
    ...more,
  },
});

const response = (content, more = {}) => ({
  body: {
    id: 'resp_1',
    object: 'response',
    model: 'version-1',
    status: 'completed',
    error: null,
    incomplete_details: null,
    output: [
      {
        type: 'reasoning',
        id: 'rs_1',
        summary: [],
        content: [{ type: 'reasoning_text', text: 'Let me think.' }],
      },
      ...(content ? [{ type: 'message', id: 'msg_1', role: 'assistant', status: 'completed', content }] : []),
    ],
    usage: {
      input_tokens: 1200,
      input_tokens_details: { cached_tokens: 1000, cache_write_tokens: 0 },
      output_tokens: 50,
      output_tokens_details: { reasoning_tokens: 30 },
      total_tokens: 1250,
    },
    ...more,
  },
});
const said = (text) => [{ type: 'output_text', text, annotations: [] }];
const incomplete = (reason) => ({ status: 'incomplete', incomplete_details: { reason } });

export const modelList = (name) => ({
  body: { object: 'list', data: [{ id: name, object: 'model', owned_by: 'system' }] },
});

export const chat = {
  answer: (content) => completion({ content }),
  cutOff: (content) => completion({ content }, 'length'),
  allReasoning: completion({ content: null }, 'length'),
  schemaIn: (body) => body.response_format?.json_schema.schema,
  limitIn: (body) => body.max_tokens,
  billedFailures: {
    'a reply that was given up': [completion({ content: 'Half' }, 'error'), /not in the form/],
  },
  refusals: {
    'a refusal': completion({ content: null, refusal: 'I cannot help with that.' }),
    'a filtered reply': completion({ content: null }, 'content_filter'),
  },
};

const unsupported = (param) =>
  error(400, 'unsupported_parameter', `Unsupported parameter: '${param}' is not supported with this model.`, {
    param,
  });

const failures = {
  'a bad key': [
    error(401, 'invalid_api_key', 'Incorrect API key provided: secret-key.'),
    'stop',
    /key was not accepted/,
  ],
  'spent quota': [
    error(429, 'insufficient_quota', 'You exceeded your current quota.', { type: 'insufficient_quota' }),
    'stop',
    /credit or quota/,
  ],
  'spent credit': [error(429, 'credit_balance_exhausted', 'No credit.'), 'stop', /credit or quota/],
  'a spend limit': [error(429, 'project_spend_limit_exceeded', 'Limit reached.'), 'stop', /credit or quota/],
  'a usage limit': [
    error(429, 'organization_usage_limit_exceeded', 'Limit reached.'),
    'stop',
    /credit or quota/,
  ],
  'one request over the limit': [
    error(
      429,
      'rate_limit_exceeded',
      'Request too large for gpt-4.1 on tokens per min (TPM): Limit 30000, Requested 41000.',
    ),
    'stop',
    /tokens a minute/,
  ],
  'a rate limit': [
    error(429, 'rate_limit_exceeded', 'Rate limit reached. Please try again in 1m6.5s.'),
    'wait',
    /rate limit/,
    66_500,
  ],
  'slowing down': [error(429, 'slow_down', 'Slow down.'), 'wait', /rate limit/],
  'an unknown model': [
    error(404, 'model_not_found', 'The model `x` does not exist.'),
    'stop',
    /no model called/,
  ],
  'a long prompt': [
    error(400, 'context_length_exceeded', 'Your input exceeds the context window of this model.'),
    'skip',
    /too long/,
  ],
};

export const openaiChat = {
  ...chat,
  provider: 'openai',
  path: () => '/v1/chat/completions',
  headers: { authorization: 'Bearer secret-key' },
  always: { store: false },
  limitIn: (body) => body.max_completion_tokens,
  get: (path, name) => (path === '/v1/models' ? modelList(name) : undefined),
  refusals: {
    ...chat.refusals,
    'a flagged prompt': error(400, 'invalid_prompt', 'Your prompt was flagged.'),
  },
  rejects: {
    temperature: error(
      400,
      'unsupported_value',
      "Unsupported value: 'temperature' does not support 0 with this model.",
      { param: 'temperature' },
    ),
    schema: error(
      400,
      null,
      "Invalid parameter: 'response_format' of type 'json_schema' is not supported with this model.",
    ),
  },
  failures,
};

export const openaiResponses = {
  ...openaiChat,
  options: { api: 'responses' },
  path: () => '/v1/responses',
  always: { store: false, truncation: 'disabled' },
  answer: (text) => response(said(text)),
  cutOff: (text) => response(said(text), incomplete('max_output_tokens')),
  allReasoning: response(undefined, incomplete('reasoning_deadline_exceeded')),
  schemaIn: (body) => body.text?.format.schema,
  limitIn: (body) => body.max_output_tokens,
  refusals: {
    'a refusal': response([{ type: 'refusal', refusal: 'I cannot help with that.' }]),
    'a filtered reply': response(undefined, incomplete('content_filter')),
    'a policy error with status 200': response(undefined, {
      status: 'failed',
      error: { code: 'bio_policy', message: 'Blocked.' },
    }),
  },
  rejects: { temperature: unsupported('temperature'), schema: unsupported('text.format') },
  billedFailures: {
    'a fault with status 200': [
      response(undefined, { status: 'failed', error: { code: 'server_error', message: 'Oops.' } }),
      /Oops/,
    ],
  },
};

export const azure = {
  ...openaiChat,
  provider: 'azure',
  path: () => '/openai/v1/chat/completions',
  headers: { 'api-key': 'secret-key' },
  get: (path, name) => (path.startsWith('/openai/deployments?') ? modelList(name) : undefined),
  refusals: {
    'a filtered prompt': error(400, 'content_filter', 'The response was filtered.', {
      innererror: { code: 'ResponsibleAIPolicyViolation' },
    }),
    'a filtered reply': completion({}, 'content_filter'),
  },
  failures: {
    'a bad key': [
      error(401, '401', 'Access denied due to invalid subscription key or wrong API endpoint.'),
      'stop',
      /key was not accepted/,
    ],
    'a closed network': [
      error(403, '403', 'Public access is disabled.'),
      'stop',
      /Public access is disabled/,
    ],
    'an unknown deployment': [
      error(404, 'DeploymentNotFound', 'The API deployment for this resource does not exist.'),
      'stop',
      /no model called/,
    ],
    'a rate limit': [
      error(429, '429', 'Requests have exceeded token rate limit. Please retry after 6 seconds.'),
      'wait',
      /rate limit/,
      6000,
    ],
  },
};

export const azureDeployment = {
  ...azure,
  options: { apiVersion: '2024-10-21' },
  path: (name) => `/openai/deployments/${name}/chat/completions?api-version=2024-10-21`,
};

export const azureResponses = {
  ...openaiResponses,
  provider: 'azure',
  path: () => '/openai/v1/responses',
  headers: azure.headers,
  get: azure.get,
  failures: azure.failures,
};
