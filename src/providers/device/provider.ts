import type { ChatRequest, Failure, Outcome, Provider, Target } from '../../domain/provider';
import type { Weights, WholeWeights } from '../../domain/weights';
import { number } from '../../domain/words';
import { replied } from '../reply';
import { explain } from './explain';
import { guessTokens, promptFor } from './prompt';
import { Resident } from './resident';
import type { Session } from './session';

/** A context grows in these steps, because each change loads the model again. */
const STEP = 2048;
const LEAST_CONTEXT = 4096;
const IDLE_MS = 5 * 60_000;
const MOST_CRASHES_IN_A_ROW = 3;

const fail = (action: Failure['action'], message: string): Outcome => ({ ok: false, action, message });

function tooLong(tokens: number, context: number, isSet: boolean): Outcome {
  const limit = isSet ? 'the context limit set for this model' : 'the most that this model can read';
  return fail(
    'skip',
    `The prompt has ${number(tokens)} tokens, and ${limit} is ${number(context)}. Locum never shortens a prompt.`,
  );
}

/** Runs stored models, one call at a time. It sizes the context to each prompt, and recovers from a crash. */
export class DeviceProvider implements Provider {
  private readonly resident: Resident;
  private queue: Promise<unknown> = Promise.resolve();
  private idle?: ReturnType<typeof setTimeout>;
  private crashes = 0;
  private cacheKey?: string;

  constructor(
    private readonly find: (id: string | undefined) => Promise<WholeWeights | undefined>,
    create: (weights: Weights) => Promise<Session>,
  ) {
    this.resident = new Resident(create);
  }

  async list(): Promise<Outcome<[]>> {
    return { ok: true, value: [] };
  }

  complete(target: Target, request: ChatRequest, signal: AbortSignal): Promise<Outcome> {
    const outcome = this.queue.then(() => {
      clearTimeout(this.idle);
      return this.withSecondTry(target, request, signal);
    });
    const rest = (): void => void (this.idle = setTimeout(() => this.resident.unload(), IDLE_MS));
    this.queue = outcome.then(rest, rest);
    return outcome;
  }

  private async withSecondTry(target: Target, request: ChatRequest, signal: AbortSignal): Promise<Outcome> {
    const weights = await this.find(target.connection.options?.weights);
    if (!weights) {
      return fail('stop', 'Its files are not stored in this browser. Add the same files again under Models.');
    }
    // Never between the criteria of one case, which share what the model has read.
    if (!request.cache || request.cache.key !== this.cacheKey) this.resident.unloadIfBloated();
    this.cacheKey = request.cache?.key;

    const attempt = (): Promise<Outcome> => this.attempt(weights, target, request, signal);
    try {
      const outcome = await attempt().catch(attempt);
      this.crashes = 0;
      return outcome;
    } catch (error) {
      signal.throwIfAborted();
      // One case may be at fault. If several fail running, so would all the rest.
      this.crashes = (this.crashes + 1) % MOST_CRASHES_IN_A_ROW;
      return fail(this.crashes === 0 ? 'stop' : 'skip', `The model failed twice. ${explain(error)}`);
    }
  }

  private async attempt(
    weights: WholeWeights,
    { settings }: Target,
    request: ChatRequest,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { resident } = this;
    const prompt = promptFor(request, settings);
    const trained = (): number => resident.trained.get(weights.id) ?? LEAST_CONTEXT;
    const most = (): number => Math.min(trained(), settings.contextTokens ?? Infinity);

    for (let tokens = guessTokens(prompt); ;) {
      signal.throwIfAborted();
      const wanted = Math.ceil((tokens + prompt.maxTokens) / STEP) * STEP;
      const size = Math.min(most(), Math.max(wanted, LEAST_CONTEXT, resident.contextOf(weights.id)));
      try {
        await resident.load(weights, size);
      } catch (error) {
        if (size <= LEAST_CONTEXT) return fail('stop', `The model could not be loaded. ${explain(error)}`);
        return fail(
          'skip',
          `The model could not be loaded with room for ${number(size)} tokens. ${explain(error)}`,
        );
      }
      // Only loading tells how long a context the model can have.
      if (size > most() || size < Math.min(wanted, most())) continue;

      const generated = await resident.generate(prompt, signal);
      signal.throwIfAborted();
      if ('unfit' in generated)
        return fail('skip', `The model cannot take this conversation: ${generated.unfit}`);
      if ('tooLong' in generated) {
        if (size === most()) return tooLong(generated.tooLong, size, size < trained());
        tokens = Math.max(generated.tooLong, size);
        continue;
      }
      const { finish, usage } = generated.reply;
      const ranOutOfRoom = finish === 'cut-off' && usage && usage.input + prompt.maxTokens > size;
      if (ranOutOfRoom && size < most()) tokens = usage.input;
      else return replied({ ...generated.reply, version: `${weights.engine} ${weights.id.slice(0, 12)}` });
    }
  }
}
