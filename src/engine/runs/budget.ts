import { costOf, type Model, type Usage } from '../../domain/model';
import type { ChatRequest, Outcome } from '../../domain/provider';
import type { Spending } from '../../domain/run';
import { dollars } from '../../domain/words';
import { guessedUsage, usageOf } from './usage';

/** Tokens, for a model that has not replied yet, and for one whose replies have no limit. */
const [USUAL_REPLY, LONG_REPLY] = [1000, 4000];
const NO_TOKENS: Usage = { input: 0, cachedInput: 0, output: 0 };

interface Order {
  model: Model;
  request: ChatRequest;
}

interface InFlight {
  model: Model;
  likely: number;
  most: number;
}

/**
 * Counts what a group spends, and keeps it under a cap. Calls go out together while the most that they could cost
 * fits. Nearer the cap they go one at a time, so that only a last call dearer than any before it can pass the cap.
 */
export class Budget {
  private readonly inFlight = new Set<InFlight>();
  private readonly waiting: (() => void)[] = [];
  private readonly dearest: Map<string, number>;
  spent: number;

  constructor(
    { dollars, dearest }: Spending = { dollars: 0, dearest: {} },
    private readonly cap = Infinity,
  ) {
    this.spent = dollars;
    this.dearest = new Map(Object.entries(dearest));
  }

  /** What will have been spent if the calls in flight are never heard of again. */
  get committed(): Spending {
    return { dollars: this.spent + this.reserved('likely'), dearest: Object.fromEntries(this.dearest) };
  }

  /** A call that is lost may be billed all the same, so its failure comes back with its likely cost. */
  async spend(order: Order, send: () => Promise<Outcome>): Promise<Outcome> {
    if (this.cap < Infinity) {
      while (!this.fits(this.priceOf(order))) await new Promise<void>((wake) => this.waiting.push(wake));
    }
    const call = this.priceOf(order);
    this.inFlight.add(call);
    try {
      const outcome = await send();
      if (outcome.ok) this.count(order, usageOf(outcome.value, order.request));
      else {
        if (outcome.isLost && call.likely > 0) outcome.usage = { ...NO_TOKENS, dollars: call.likely };
        this.count(order, outcome.usage);
      }
      return outcome;
    } finally {
      this.inFlight.delete(call);
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  private priceOf({ model, request }: Order): InFlight {
    const { prices, settings } = model;
    const { input } = prices ? guessedUsage(request, 0) : NO_TOKENS;
    const withReply = (output: number): number => costOf({ input, cachedInput: 0, output }, prices) ?? 0;
    const dearest = this.dearest.get(model.id);
    const likely =
      dearest === undefined
        ? withReply(Math.min(settings.maxTokens ?? Infinity, USUAL_REPLY))
        : Math.max(dearest, withReply(0));
    const most = settings.maxTokens ? withReply(settings.maxTokens) : withReply(LONG_REPLY) + likely;
    return { model, likely, most: Math.max(most, likely) };
  }

  private fits({ model, likely, most }: InFlight): boolean {
    if (most === 0) return true;
    const reserved = this.reserved('most');
    if (reserved === 0) {
      if (this.spent + likely <= this.cap) return true;
      throw new Error(`The spending cap of ${dollars(this.cap)} is reached.`);
    }
    // Until a model's real cost has been seen once, its calls go out one by one.
    const isBlind = !this.dearest.has(model.id) && [...this.inFlight].some((call) => call.model === model);
    return !isBlind && this.spent + reserved + most <= this.cap;
  }

  private reserved(price: 'likely' | 'most'): number {
    let total = 0;
    for (const call of this.inFlight) total += call[price];
    return total;
  }

  private count({ model }: Order, usage: Usage | undefined): void {
    if (!usage) return;
    const cost = costOf(usage, model.prices) ?? 0;
    this.spent += cost;
    this.dearest.set(model.id, Math.max(cost, this.dearest.get(model.id) ?? 0));
  }
}
