import { fetchWeights } from '../../../bridge/downloads';
import { engine } from '../../../bridge/engine';
import { messageOf } from '../../../domain/errors';
import type { Transfer, Weights, WeightsSource, WholeWeights } from '../../../domain/weights';
import { number } from '../../../domain/words';

/** The stored models, and the one being added. It outlives a screen, so that a download can go on behind others. */
class Library {
  all = $state.raw<Weights[]>([]);
  /** Set while files are being copied. */
  transfer = $state.raw<Transfer>();
  /** The name of the model that is being loaded and timed. */
  trying = $state<string>();
  error = $state<string>();
  readonly busy = $derived(this.transfer !== undefined || this.trying !== undefined);
  private controller?: AbortController;

  async refresh(): Promise<void> {
    this.all = await engine.device.list();
  }

  /** Stores a model and tries it. Undefined if that failed or was cancelled. */
  async add(source: () => WeightsSource): Promise<WholeWeights | undefined> {
    const { signal } = (this.controller = new AbortController());
    this.error = undefined;
    this.transfer = { bytes: 0, total: 0 };
    try {
      const weights = await fetchWeights(source(), (transfer) => (this.transfer &&= transfer), signal);
      // Without this, a browser that is short of space may drop the files.
      void navigator.storage.persist();
      return await this.tryOut(weights);
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    } finally {
      this.transfer = undefined;
      await this.refresh();
    }
  }

  async tryOut({ id, name }: WholeWeights): Promise<WholeWeights | undefined> {
    this.error = this.transfer = undefined;
    this.trying = name;
    try {
      return await engine.device.timed(id, { again: true });
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      this.trying = undefined;
      await this.refresh();
    }
  }

  cancel(): void {
    this.controller?.abort();
  }

  async remove(weights: Weights): Promise<void> {
    await engine.device.remove(weights);
    this.error = undefined;
    await this.refresh();
  }
}

export const library = new Library();

const pace = (tokens: number): string => (tokens < 10 ? tokens.toFixed(1) : number(Math.round(tokens)));

export function stateOf({ id, speed }: Weights): string {
  if (!id) return 'Unfinished. Add it again, or delete it';
  return speed
    ? `Reads ${pace(speed.read)} and writes ${pace(speed.write)} tokens a second`
    : 'Has not run here';
}

export const RUNS_ON = { webllm: 'graphics card', wllama: 'processor' };
