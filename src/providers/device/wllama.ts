import { type ChatCompletionChunk, LogLevel, Wllama } from '@wllama/wllama';
import { messageOf } from '../../domain/errors';
import type { Usage } from '../../domain/model';
import type { Reply } from '../../domain/provider';
import type { Weights } from '../../domain/weights';
import { SHORT, withStrings } from '../schema';
import type { Generated, Prompt, Session } from './session';
import { filesOf } from './weights-cache';

/** Progress is reported, and a pause takes effect, between batches of this many tokens. */
const BATCH = 128;

const MOST_SHELVED_TOKENS = 6000;
const GARBLED = /invalid UTF-8 byte|output that does not match the expected/;

const PLAIN = { pattern: '^[ !#-Za-z]{0,600}$' };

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
  private lastTokens = 0;
  private shelvedTokens = 0;

  constructor(wasmUrl: string) {
    const quiet = (): void => this.beat();
    const keep = (line: unknown): void =>
      void (typeof line === 'string' && !/^(Stack trace|ggml_webgpu)/.test(line) && this.log.push(line));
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
        // On a processor it slows the short reads and the writing that make up most of grading.
        flash_attn: false,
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

  async generate(prompt: Prompt, beat: () => void, signal: AbortSignal): Promise<Generated> {
    const draft = await this.write(prompt, SHORT, beat, signal);
    // Such a verdict is lost, and the model may well do it again unless it is held to plain letters.
    const isLost = 'isGarbled' in draft && draft.isGarbled && prompt.schema;
    const generated = isLost ? await this.write(prompt, PLAIN, beat, signal) : draft;
    if ('reply' in generated) this.count(generated.reply.usage!);
    return generated;
  }

  get isBloated(): boolean {
    return this.shelvedTokens > MOST_SHELVED_TOKENS;
  }

  /** llama.cpp keeps a copy of any prompt that it drops most of, until memory runs out. wllama has no switch for it. */
  private count({ input, cachedInput, output }: Usage): void {
    if (cachedInput < this.lastTokens / 2) this.shelvedTokens += this.lastTokens;
    this.lastTokens = input + output;
  }

  private async write(
    { messages, schema, maxTokens, temperature, think }: Prompt,
    strings: object,
    beat: () => void,
    abortSignal: AbortSignal,
  ): Promise<Generated & { isGarbled?: boolean }> {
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
        response_format: schema && { type: 'json_schema', json_schema: withStrings(schema, strings) },
        chat_template_kwargs: { enable_thinking: think },
        cache_prompt: true,
        return_progress: true,
        timings_per_token: true,
        stream: true,
        onData({ choices: [choice], ...chunk }) {
          beat();
          text += choice?.delta.content ?? '';
          isCutOff ||= choice?.finish_reason === 'length';
          timings = chunk.timings ?? timings;
        },
      });
      return { reply: replyOf(text, isCutOff, timings) };
    } catch (error) {
      if (abortSignal.aborted) return { unfit: 'it was stopped' };
      const said = [...this.log, messageOf(error)].join('\n');
      // wllama ends a reply at the first bytes that are not text.
      if (GARBLED.test(said)) return { reply: replyOf(`${text}\ufffd`, true, timings), isGarbled: true };
      const tokens = /\((\d+) tokens\) exceeds the available context/.exec(said)?.[1];
      if (tokens) return { tooLong: Number(tokens) };
      const unfit = /Jinja Exception: (.+)/.exec(said)?.[1];
      if (unfit) return { unfit };
      throw this.withLog(error);
    }
  }

  close(): void {
    void this.wllama.exit();
  }

  private withLog(error: unknown): Error {
    return new Error([...this.log.slice(0, 3), messageOf(error)].join('\n'));
  }
}
