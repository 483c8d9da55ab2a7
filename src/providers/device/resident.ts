import type { Weights } from '../../domain/weights';
import type { Generated, Prompt, Session } from './session';

/** A slow computer takes a minute or two between signs of life while it reads a prompt. */
const PATIENCE_MS = 5 * 60_000;

/** Settles as the work does, or rejects once it has shown no sign of life for too long. */
function watched<T>(work: (beat: () => void) => Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    const beat = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(new Error('no progress for 5 minutes')), PATIENCE_MS);
    };
    beat();
    work(beat).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** The one model that is in memory. Two at once would not fit most computers. */
export class Resident {
  private current?: { id: string; context: number; session: Session };
  /** By weights, the longest context that they were trained for. It is known once they have loaded. */
  readonly trained = new Map<string, number>();

  constructor(private readonly create: (weights: Weights) => Promise<Session>) {}

  /** The context that these weights are in memory with, or zero. */
  contextOf(id: string): number {
    return this.current?.id === id ? this.current.context : 0;
  }

  async load(weights: Weights & { id: string }, context: number): Promise<void> {
    if (this.contextOf(weights.id) === context) return;
    this.unload();
    this.current = { id: weights.id, context, session: await this.create(weights) };
    const trained = await this.use((session, beat) => session.load(weights, context, beat));
    this.trained.set(weights.id, trained);
  }

  generate(prompt: Prompt, signal: AbortSignal): Promise<Generated> {
    return this.use((session, beat) => session.generate(prompt, beat, signal));
  }

  unloadIfBloated(): void {
    if (this.current?.session.isBloated) this.unload();
  }

  unload(): void {
    this.current?.session.close();
    this.current = undefined;
  }

  private use<T>(work: (session: Session, beat: () => void) => Promise<T>): Promise<T> {
    return watched((beat) => work(this.current!.session, beat)).catch((error) => {
      this.unload();
      throw error;
    });
  }
}
