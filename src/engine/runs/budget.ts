import { costOf } from '../../domain/model';
import type { Outcome } from '../../domain/provider';
import { dollars } from '../../domain/words';
import { type Call, tokensIn } from './calls';

const LONG_REPLY = 1000;

/** Keeps spending under a cap, counting the calls in flight at what they could cost. */
export class Budget {
  private readonly inFlight = new Set<Promise<unknown>>();
  private reserved = 0;

  constructor(
    private spent: number,
    private readonly cap: number | undefined,
  ) {}

  async spend({ model, request }: Call, send: () => Promise<Outcome>): Promise<Outcome> {
    if (this.cap === undefined) return send();
    const guess = { input: tokensIn(request), cachedInput: 0, output: model.settings.maxTokens ?? LONG_REPLY };
    const price = costOf(guess, model.prices) ?? 0;
    while (this.spent + this.reserved + price > this.cap) {
      if (this.inFlight.size === 0) {
        return { ok: false, action: 'stop', message: `The spending cap of ${dollars(this.cap)} is reached.` };
      }
      await Promise.race(this.inFlight);
    }
    this.reserved += price;
    const sent = send();
    const settled = sent
      .then((outcome) => {
        if (outcome.ok) this.spent += costOf(outcome.value.usage ?? guess, model.prices) ?? 0;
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
