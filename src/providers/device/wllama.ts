import { type ChatCompletionChunk, LogLevel, Wllama } from '@wllama/wllama';
import { messageOf } from '../../domain/errors';
import type { Reply } from '../../domain/provider';
import type { Weights } from '../../domain/weights';
import type { Generated, Prompt, Session } from './session';
import { filesOf } from './shelf';

/** Progress is reported, and a pause takes effect, between batches of this many tokens. */
const BATCH = 128;

/** Half of the logical processors are usually the real ones. wllama uses one where the page is not isolated. */
const threads = (cores = navigator.hardwareConcurrency): number => Math.max(Math.min(cores, 2), cores >> 1);

function replyOf(text: string, isCutOff: boolean, timings: ChatCompletionChunk['timings']): Reply {
  if (!timings) throw new Error('The reply ended early.');
  const { cache_n, prompt_n, predicted_n, prompt_per_second, predicted_per_second } = timings;
  return {
    text,
    finish: isCutOff ? 'cut-off' : 'complete',
    usage: { input: cache_n + prompt_n, cachedInput: cache_n, output: predicted_n },
    speed: { read: prompt_per_second, write: predicted_per_second },
  };
}

/** llama.cpp on the processor. It keeps the last prompt, and reads only what differs in the next. */
export class WllamaSession implements Session {
  private readonly wllama: Wllama;
  /** llama.cpp gives the cause of a failure in its log alone. The log may quote a case, so it is not printed. */
  private log: string[] = [];
  private beat = (): void => {};

  constructor(wasmUrl: string) {
    const quiet = (): void => this.beat();
    const keep = (line: unknown): void => void (typeof line === 'string' && this.log.push(line));
    const logger = { debug: quiet, log: keep, warn: quiet, error: keep };
    this.wllama = new Wllama({ default: wasmUrl }, { logger });
    // Otherwise some browsers would be sent to a CDN for another build.
    this.wllama.setCompat(null);
  }

  async load(weights: Weights, context: number, beat: () => void): Promise<number> {
    this.beat = beat;
    await this.wllama
      .loadModel(await filesOf(weights), {
        n_ctx: context,
        n_batch: BATCH,
        n_ubatch: BATCH,
        n_threads: threads(),
        n_gpu_layers: 0,
        // A second slot would read the shared prefix again, and a shifting context would drop its start.
        n_parallel: 1,
        ctx_shift: false,
        swa_full: true,
        jinja: true,
        warmup: false,
        log_level: LogLevel.INFO,
      })
      .catch((error) => Promise.reject(this.withLog(error)));
    // wllama resolves even if llama.cpp could not read the file.
    const { n_vocab, n_ctx_train } = this.wllama.getLoadedContextInfo();
    if (!n_vocab) throw this.withLog('failed to load');
    return n_ctx_train;
  }

  async generate(prompt: Prompt, beat: () => void, abortSignal: AbortSignal): Promise<Generated> {
    const { messages, schema, maxTokens, temperature, think } = prompt;
    let text = '';
    let isCutOff = false;
    let timings: ChatCompletionChunk['timings'];
    this.log = [];
    try {
      await this.wllama.createChatCompletion({
        messages,
        temperature,
        abortSignal,
        max_tokens: maxTokens,
        response_format: schema && { type: 'json_schema', json_schema: schema },
        chat_template_kwargs: { enable_thinking: think },
        cache_prompt: true,
        return_progress: true,
        stream: true,
        onData({ choices: [choice], ...chunk }) {
          beat();
          text += choice?.delta.content ?? '';
          isCutOff ||= choice?.finish_reason === 'length';
          timings = chunk.timings ?? timings;
        },
      });
    } catch (error) {
      if (abortSignal.aborted) return { unfit: 'it was stopped' };
      const tokens = /\((\d+) tokens\) exceeds the available context/.exec(messageOf(error))?.[1];
      if (tokens) return { tooLong: Number(tokens) };
      const unfit = /Jinja Exception: (.+)/.exec(this.withLog(error).message)?.[1];
      if (unfit) return { unfit };
      throw this.withLog(error);
    }
    return { reply: replyOf(text, isCutOff, timings) };
  }

  close(): void {
    void this.wllama.exit();
  }

  private withLog(error: unknown): Error {
    return new Error([...this.log.slice(0, 3), messageOf(error)].join('\n'));
  }
}
