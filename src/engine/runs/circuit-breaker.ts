import type { Attempt } from '../../domain/run';

/** Until a model has worked, this many replies of no use stop it, as do this many cases that it turns down. */
const UNPROVEN = 50;
/** Cases that are turned down with no known cause. */
const UNEXPLAINED = 3;
/** After that, all but one of its latest first tries must be of no use, on several cases. Hard cases bunch in later tries. */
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
    if (tries === 1) this.remember(attempt);
    if (!this.hasWorked) return ++this.useless >= UNPROVEN;
    const useless = this.latest.filter(Boolean);
    return tries === 1 && useless.length >= WINDOW - 1 && new Set(useless).size >= SEVERAL;
  }

  /** A request that the server would not take costs nothing, but may show that the set-up is wrong. */
  noteTurnedDown(attempt: Attempt, isExplained: boolean): boolean {
    if (this.hasWorked || attempt.isRetry) return false;
    return this.turnedDown.add(attempt).size >= (isExplained ? UNPROVEN : UNEXPLAINED);
  }

  private remember(attempt: Attempt | undefined): void {
    if (this.latest.push(attempt) > WINDOW) this.latest.shift();
  }
}
