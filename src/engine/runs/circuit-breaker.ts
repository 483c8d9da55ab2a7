import type { Attempt } from '../../domain/run';

/** Of the latest replies, this many may be of no use. */
const [WINDOW, MOST_USELESS] = [50, 44];
/** Later tries are of the hardest cases alone, and say little about the model. */
const TELLING_TRIES = 3;
/** Cases. A model that has worked is not blamed for fewer, nor is a server that turns requests down. */
const [SEVERAL, TURNED_DOWN] = [4, 3];
/** Calls at once. With the window, it keeps what a useless model is paid for under 200 calls. */
const ON_PROBATION = 128;

/** Tells when a model should be stopped, before it fails, and is paid, for every case. */
export class CircuitBreaker {
  private hasWorked = false;
  /** The attempt of each useless reply, and undefined for a usable one. */
  private readonly latest: (Attempt | undefined)[] = [];
  private readonly turnedDown = new Set<Attempt>();

  get mostAtOnce(): number {
    return this.hasWorked ? Infinity : ON_PROBATION;
  }

  noteUsable(): void {
    this.hasWorked = true;
    this.remember(undefined);
  }

  /** Returns whether to stop. */
  noteUseless(attempt: Attempt, tries: number): boolean {
    if (tries > TELLING_TRIES) return false;
    this.remember(attempt);
    const useless = this.latest.filter(Boolean);
    return useless.length > MOST_USELESS && (!this.hasWorked || new Set(useless).size >= SEVERAL);
  }

  /** A request that the server would not take costs nothing, but may show that the set-up is wrong. */
  noteTurnedDown(attempt: Attempt, isExplained: boolean): boolean {
    return !this.hasWorked && this.turnedDown.add(attempt).size >= (isExplained ? WINDOW : TURNED_DOWN);
  }

  private remember(attempt: Attempt | undefined): void {
    if (this.latest.push(attempt) > WINDOW) this.latest.shift();
  }
}
