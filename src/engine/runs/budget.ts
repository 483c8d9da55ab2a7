import { costOf } from '../../domain/model';
import type { Outcome } from '../../domain/provider';
import { dollars } from '../../domain/words';
import { type Call, tokensIn } from './calls';

const LONG_REPLY = 1000;

/** Keeps spending under a cap, counting the calls in flight at what they could cost. */
export class Budget {
  private readonly inFlight = new Set<Promise<unknown>>();
  /** By model id. Guesses run low for reasoning models and for scripts with few characters to a token. */
  private readonly dearest = new Map<string, number>();
  private reserved = 0;

  constructor(
    private spent: number,
    private readonly cap: number | undefined,
  ) {}

  async spend({ model, request }: Call, send: () => Promise<Outcome>): Promise<Outcome> {
    if (this.cap === undefined) return send();
    const guess = {
      input: tokensIn(request),
      cachedInput: 0,
      output: model.settings.maxTokens ?? LONG_REPLY,
    };
    const priceNow = (): number =>
      Math.max(costOf(guess, model.prices) ?? 0, this.dearest.get(model.id) ?? 0);
    // Until a model's real cost has been seen once, its calls go out alone.
    const isBlind = (): boolean => !this.dearest.has(model.id) && this.inFlight.size > 0;
    while (isBlind() || this.spent + this.reserved + priceNow() > this.cap) {
      if (this.inFlight.size === 0) throw new Error(`The spending cap of ${dollars(this.cap)} is reached.`);
      await Promise.race(this.inFlight);
    }
    const price = priceNow();
    this.reserved += price;
    const sent = send();
    const settled = sent
      .then((outcome) => {
        if (!outcome.ok) return;
        const cost = costOf(outcome.value.usage ?? guess, model.prices) ?? 0;
        this.spent += cost;
        this.dearest.set(model.id, Math.max(cost, this.dearest.get(model.id) ?? 0));
      })
      .catch(() => undefined)
      .finally(() => {
        this.reserved -= price;
        this.inFlight.delete(settled);
      });
    this.inFlight.add(settled);
    return sent;
  }
}
