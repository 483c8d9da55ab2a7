import type { CompletionUsage, MLCEngine, MLCEngineConfig } from '@mlc-ai/web-llm';
import { messageOf } from '../../domain/errors';
import type { Weights } from '../../domain/weights';
import type { Generated, Prompt } from './session';
import { CONFIG, keyOf, LIBRARY } from './weights-cache';
import { corrections, type Template, verbatim } from './webllm-template';

type Engine = Pick<MLCEngine, 'reload' | 'chatCompletion' | 'interruptGenerate'>;

/** What is used of a model's mlc-chat-config.json. Of the two windows, the one not in use is -1. */
interface Config {
  model_type?: string;
  context_window_size: number;
  sliding_window_size?: number;
  conv_template: Template;
}

/** WebLLM on the graphics card. It finds the stored files in its caches, and so never asks the network. */
export class WebLlm {
  private engine!: Engine;
  private template!: Template;
  private thinks = false;

  constructor(
    private readonly create: (config: MLCEngineConfig) => Engine,
    private readonly filesOf: (weights: Weights) => Promise<File[]>,
  ) {}

  async load(weights: Weights, context: number, beat: () => void): Promise<number> {
    const files = await this.filesOf(weights);
    const read = async (file: string) =>
      JSON.parse((await files.find(({ name }) => name === file)?.text()) ?? '{}');
    const config: Config = await read(CONFIG);
    const { folder } = weights;
    const model = { model_id: folder, model: keyOf(folder), model_lib: keyOf(folder, LIBRARY) };
    this.template = config.conv_template;
    this.thinks = /^qwen3/.test(config.model_type ?? '');
    this.engine = this.create({
      appConfig: { model_list: [model], cacheBackend: 'cache' },
      initProgressCallback: () => beat(),
    });
    await this.engine.reload(folder, {
      context_window_size: context,
      // A sliding window would forget the start of a long prompt without a word.
      sliding_window_size: -1,
      conv_config: corrections(this.template, await read('tokenizer.json')),
    });
    return Math.max(config.context_window_size, config.sliding_window_size ?? -1);
  }

  async generate(
    { messages, schema, maxTokens, temperature, think }: Prompt,
    beat: () => void,
  ): Promise<Generated> {
    let text = '';
    let finish: string | undefined;
    let usage: CompletionUsage | undefined;
    try {
      const chunks = await this.engine.chatCompletion({
        messages: verbatim(messages, this.template),
        temperature,
        max_tokens: maxTokens,
        response_format: schema && { type: 'json_object', schema: JSON.stringify(schema.schema) },
        // Turning it off writes an empty think block, whatever the model. A schema leaves no room for another.
        extra_body: this.thinks && (schema || think === false) ? { enable_thinking: false } : undefined,
        stream: true,
        stream_options: { include_usage: true },
      });
      for await (const { choices, ...chunk } of chunks) {
        beat();
        text += choices[0]?.delta.content ?? '';
        finish = choices[0]?.finish_reason ?? finish;
        usage = chunk.usage ?? usage;
      }
    } catch (error) {
      const tokens = /number of prompt tokens: (\d+)/.exec(messageOf(error))?.[1];
      if (tokens) return { tooLong: Number(tokens) };
      if ((error as Error).name === 'MessageOrderError') return { unfit: messageOf(error) };
      throw error;
    }
    if (finish === 'abort') return { unfit: 'it was stopped' };
    if (!usage) throw new Error('The reply ended early.');
    return {
      reply: {
        text,
        finish: finish === 'length' ? 'cut-off' : 'complete',
        usage: { input: usage.prompt_tokens, cachedInput: 0, output: usage.completion_tokens },
        speed: { read: usage.extra.prefill_tokens_per_s, write: usage.extra.decode_tokens_per_s },
      },
    };
  }

  interrupt(): Promise<void> {
    return this.engine.interruptGenerate();
  }
}
