// An invented vendor, with every optional path in use.

const reply = (text, stop = 'done') => ({
  body: { data: { parts: [{ text }], stop, build: 'version-1' }, used: { in: 1200, out: 50 } },
});

export const custom = {
  provider: 'custom',
  base: '/bot/ask',
  options: {
    template:
      '{"rules": "{{system}}", "past": {{history}}, "question": "{{prompt}}", "limit": {{maxTokens}}}',
    replyPath: 'data.parts[0].text',
    keyHeader: 'X-Vendor-Key',
    versionPath: 'data.build',
    finishPath: 'data.stop',
    inputTokensPath: 'used.in',
    outputTokensPath: 'used.out',
  },
  path: () => '/bot/ask',
  headers: { 'x-vendor-key': 'secret-key' },
  always: { rules: 'Be brief.', past: [{ role: 'user' }, { role: 'assistant' }] },
  usage: { input: 1200, cachedInput: 0, output: 50 },
  answer: reply,
  cutOff: (text) => reply(text, 'max_tokens'),
  allReasoning: reply(null, 'length'),
  limitIn: (body) => body.limit,
  refusals: { 'a block': reply(null, 'blocked') },
  billedFailures: { 'a reply with no text': [reply(null), /no text/] },
  failures: {
    'a bad key': [{ status: 401, body: 'Unauthorized' }, 'stop', /key was not accepted/],
    'a rate limit': [{ status: 429, headers: { 'retry-after': '3' }, body: '' }, 'wait', /rate limit/, 3000],
    'a reply elsewhere': [
      { body: { id: 'x', result: { answer: 'Please rest.' } } },
      'retry',
      /text at “result.answer”/,
    ],
  },
};
