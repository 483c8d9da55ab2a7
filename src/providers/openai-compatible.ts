import type { Provider } from '../domain/provider';
import { CHAT_OPTIONAL, chatBody, listModels, readCompletion } from './chat-completions';
import { bearer, completer, endpoint } from './http/api';

/** vLLM, llama.cpp, LM Studio, and gateways that speak Chat Completions. */
export const openaiCompatible: Provider = {
  complete: completer({
    call: (target, request, rejected) => ({
      url: endpoint(target, '/chat/completions'),
      headers: bearer(target),
      body: chatBody(target, request, rejected),
    }),
    read: readCompletion,
    optional: CHAT_OPTIONAL,
  }),
  list: listModels,
};
