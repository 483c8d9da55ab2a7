// Refusals that come as errors: ApiErrorType in @openrouter/sdk 1.3.19, and Anthropic's output filter.
import { invalid } from './anthropic.js';
import { routed } from './compatible.js';
import { error } from './openai.js';

const FILTERED = invalid('Output blocked by content filtering policy');

export const RELAYED_REFUSALS = {
  'OpenRouter’s policy violation': routed(403, 'Flagged.', { error_type: 'content_policy_violation' }),
  'OpenRouter’s refusal': routed(403, 'Declined.', { error_type: 'refusal' }),
  'OpenRouter’s refusal with status 200': routed(403, 'Declined.', { error_type: 'refusal' }, 200),
  'Anthropic’s output filter': FILTERED,
  'Anthropic’s output filter with status 200': { body: FILTERED.body },
  'Anthropic’s output filter as a gateway’s fault': error(
    500,
    null,
    `Upstream: ${JSON.stringify(FILTERED.body)}`,
  ),
  'Azure’s filter within a string': routed(400, 'Provider returned error', {
    raw: JSON.stringify(error(400, 'content_filter', 'Filtered.').body),
  }),
};
