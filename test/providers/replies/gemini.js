// Shaped from the types in @google/genai 2.32.0 (GenerateContentResponse), and google.rpc's error details.

const usageMetadata = {
  promptTokenCount: 1200,
  cachedContentTokenCount: 1000,
  candidatesTokenCount: 20,
  thoughtsTokenCount: 30,
};

export const generated = (text, finishReason = 'STOP', continuationToken) => ({
  body: {
    modelVersion: 'version-1',
    usageMetadata,
    candidates: [
      {
        index: 0,
        finishReason,
        continuationToken,
        content: {
          role: 'model',
          ...(text && { parts: [{ text: 'Let me think.', thought: true }, { text }] }),
        },
      },
    ],
  },
});

export const invalid = (message, details) => ({
  status: 400,
  body: { error: { code: 400, message, status: 'INVALID_ARGUMENT', details } },
});

const quota = (quotaId, limit) => ({
  status: 429,
  body: {
    error: {
      code: 429,
      status: 'RESOURCE_EXHAUSTED',
      message: `You exceeded your current quota, please check your plan and billing details. limit: ${limit}`,
      details: [
        { '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations: [{ quotaId }] },
        { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '34s' },
      ],
    },
  },
});

const exhausted = (message) => ({
  status: 429,
  body: { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message } },
});

const listing = (name) => ({
  models: [
    { name: `models/${name}`, supportedGenerationMethods: ['generateContent'] },
    { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
  ],
});

export const gemini = {
  provider: 'gemini',
  path: (name) => `/v1beta/models/${name}:generateContent`,
  headers: { 'x-goog-api-key': 'secret-key' },
  always: {
    systemInstruction: { parts: [{ text: 'Be brief.' }] },
    contents: [{ role: 'user' }, { role: 'model' }, { role: 'user' }],
  },
  get: (path, name) => (path === '/v1beta/models?pageSize=1000' ? { body: listing(name) } : undefined),
  answer: generated,
  cutOff: (text) => generated(text, 'MAX_TOKENS'),
  allReasoning: generated('', 'MAX_TOKENS'),
  schemaIn: (body) => body.generationConfig.responseJsonSchema,
  limitIn: (body) => body.generationConfig.maxOutputTokens,
  refusals: {
    'a blocked prompt': { body: { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' }, usageMetadata } },
    ...Object.fromEntries(
      ['SAFETY', 'SPII', 'RECITATION', 'PROHIBITED_CONTENT', 'BLOCKLIST', 'LANGUAGE'].map((why) => [
        why,
        generated('', why),
      ]),
    ),
  },
  rejects: { schema: invalid('JSON mode is not enabled for models/gemma-3-27b-it') },
  failures: {
    'a bad key': [
      invalid('API key not valid.', [{ reason: 'API_KEY_INVALID' }]),
      'stop',
      /key was not accepted/,
    ],
    'a limit per minute': [
      quota('GenerateRequestsPerMinutePerProjectPerModel', 10),
      'wait',
      /rate limit/,
      34_000,
    ],
    'a limit per day': [quota('GenerateRequestsPerDayPerProjectPerModel', 250), 'stop', /tomorrow/],
    'no quota at all': [quota('GenerateRequestsPerMinutePerProjectPerModel', 0), 'stop', /billing/],
    'a long prompt': [
      invalid('The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).'),
      'skip',
      /too long/,
    ],
    'a spending cap': [
      exhausted('Your project has exceeded its monthly spending cap.'),
      'stop',
      /spending limit/,
    ],
    'spent credit': [exhausted('Your prepayment credits are depleted.'), 'stop', /Add credit/],
  },
  billedFailures: Object.fromEntries(
    ['OTHER', 'MALFORMED_FUNCTION_CALL', 'FINISH_REASON_UNSPECIFIED'].map((why) => [
      why,
      [generated('', why), why],
    ]),
  ),
};
