import type { Usage } from '../../domain/model';
import type { ChatRequest, Reply } from '../../domain/provider';

/** About four characters make a token. */
export const tokensIn = ({ messages }: ChatRequest): number =>
  messages.reduce((total, { content }) => total + content.length, 0) / 4;

/** On the high side, for money: English takes four characters to a token, and other scripts as few as one. */
const mostTokensIn = (text: string): number => text.length / 3 + text.replace(/[\0-\x7f]+/g, '').length / 1.5;

/** For a call that no API has counted. */
export const guessedUsage = ({ messages }: ChatRequest, output: number): Usage => ({
  input: messages.reduce((total, { content }) => total + mostTokensIn(content), 0),
  cachedInput: 0,
  output,
});

/** As the API counted it, or else by the length of the texts. A prompt that a filter blocked costs nothing. */
export function usageOf({ usage, text, finish }: Reply, request: ChatRequest): Usage | undefined {
  return usage || (finish === 'refused' && !text) ? usage : guessedUsage(request, mostTokensIn(text));
}
