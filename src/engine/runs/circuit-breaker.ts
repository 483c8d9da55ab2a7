import type { Attempt } from '../../domain/run';

/** Replies of no use, or cases turned down, before any model is stopped. */
const LEAST_WASTE = 50;
/** Cases that are turned down with no known cause. */
const UNEXPLAINED = 3;
/** A model that has worked must also have failed all but one of its latest first tries, on several cases. */
const [WINDOW, SEVERAL] = [20, 4];
/** Calls at once. With the above, it keeps what a useless model is paid for under 200 calls. */
const ON_PROBATION = 128;

/** Tells when a model should be stopped, before it fails, and is paid, for every case. */
export class CircuitBreaker {
  private hasWorked = false;
  private useless = 0;
  /** The attempt of each useless first try, and undefined for a usable one. */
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
    if (attempt.isRetry) return false;
    // Later tries are of the hardest cases alone, and say little about the model.
    if (tries === 1) this.remember(attempt);
    if (++this.useless < LEAST_WASTE) return false;
    if (!this.hasWorked) return true;
    const useless = this.latest.filter(Boolean);
    return useless.length >= WINDOW - 1 && new Set(useless).size >= SEVERAL;
  }

  /** A request that the server would not take costs nothing, but may show that the set-up is wrong. */
  noteTurnedDown(attempt: Attempt, isExplained: boolean): boolean {
    if (this.hasWorked || attempt.isRetry) return false;
    return this.turnedDown.add(attempt).size >= (isExplained ? LEAST_WASTE : UNEXPLAINED);
  }

  private remember(attempt: Attempt | undefined): void {
    if (this.latest.push(attempt) > WINDOW) this.latest.shift();
  }
}
