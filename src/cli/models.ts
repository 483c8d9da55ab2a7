import { basename } from 'node:path';
import { originRefusal } from '../domain/address';
import { destinationOf, isLoopback, type Model, type ModelSettings } from '../domain/model';
import { presetFor, PRESETS } from '../domain/presets';
import { numberIn, type Options, pairsIn } from './options';

type Flag = 'model' | 'grader';

function tuning(
  flag: Flag,
  options: Options,
): Pick<Model, 'settings' | 'prices'> & { rest: Record<string, string> } {
  const name = `--${flag}-option`;
  const { systemPrompt, reasoning, temperature, maxTokens, contextTokens, prices, ...rest } = pairsIn(
    name,
    options[`${flag}-option`],
  );
  if (reasoning && !/^(off|low|medium|high)$/.test(reasoning))
    throw new Error('reasoning is off, low, medium or high.');
  const [input, output, cachedInput = input] =
    prices?.split(',').map((each) => numberIn('prices', each)) ?? [];
  if (prices && output === undefined)
    throw new Error('prices is INPUT,OUTPUT[,CACHED] in dollars per million tokens.');
  return {
    settings: {
      systemPrompt,
      reasoning: reasoning as ModelSettings['reasoning'],
      temperature: numberIn('temperature', temperature),
      maxTokens: numberIn('maxTokens', maxTokens),
      contextTokens: numberIn('contextTokens', contextTokens),
    },
    prices: prices ? { input: input!, output: output!, cachedInput: cachedInput! } : undefined,
    rest,
  };
}

/** The models named by `--model` or `--grader`. */
export function modelsIn(flag: Flag, options: Options): Model[] {
  const provider = options[`${flag}-provider`];
  const known = new Set(PRESETS.map((preset) => preset.provider));
  if (provider && !known.has(provider))
    throw new Error(`--${flag}-provider is one of: ${[...known].join(', ')}.`);
  const { rest, ...tuned } = tuning(flag, options);

  const models = options[flag].map((value, index): Model => {
    const id = `${flag}-${index + 1}`;
    const [, name, url] = /^(.+?)@(https?:\/\/.+)$/i.exec(value) ?? [];
    if (name && url && URL.canParse(url)) {
      // Batch files are carried by hand, so their address is never called.
      const refusal = !options.batch && originRefusal(new URL(url).origin);
      if (refusal) throw new Error(`--${flag} ${name}: ${refusal}`);
      const connection = { provider: provider ?? presetFor(url).provider, url, name, options: rest };
      return {
        id,
        label: name,
        connection,
        confirmedLocal: isLoopback(url),
        forwardsTo: rest.forwardsTo,
        ...tuned,
      };
    }
    const [, label, path] = /^(?:([^@/\\]+)@)?(.+\.gguf)$/i.exec(value) ?? [];
    if (!path) {
      throw new Error(
        `--${flag} needs NAME@URL, such as llama@http://127.0.0.1:8080/v1, or a .gguf file, not “${value}”.`,
      );
    }
    return {
      id,
      label: label ?? basename(path, '.gguf'),
      connection: { provider: 'wllama', url: '', name: path },
      ...tuned,
    };
  });
  const isTwin = ({ label }: Model): boolean => models.filter((other) => other.label === label).length > 1;
  return models.map((model, index) =>
    isTwin(model) ? { ...model, label: `${model.label} (${index + 1})` } : model,
  );
}

/** The plain variable goes to one origin only, the first API's. The second model's own is `…_KEY_2`, and so on. */
export function keysFor(flag: Flag, models: Model[]): Record<string, string> {
  const variable = `LOCUM_${flag.toUpperCase()}_KEY`;
  const origins = models.map(({ connection }) => destinationOf(connection));
  const keyed = origins.find((origin) => origin && !isLoopback(origin)) ?? origins.find(Boolean);
  const keys = models.map(({ id }, index) => [
    id,
    process.env[`${variable}_${index + 1}`] ?? (origins[index] === keyed ? process.env[variable] : undefined),
  ]);
  return Object.fromEntries(keys.filter(([, key]) => key));
}
