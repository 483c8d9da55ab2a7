/** A gap this many times the mean is a wait for a server, and says nothing of the pace. */
const [OUTLIER, LEAST_OUTLIER_MS] = [20, 20_000];

/** How fast a job finishes its attempts, by the monotonic clock. */
export class Pace {
  private finished = 0;
  private busyMs = 0;
  private lastAt = performance.now();

  note(): void {
    const gap = performance.now() - this.lastAt;
    const isWait = gap > Math.max(LEAST_OUTLIER_MS, (OUTLIER * this.busyMs) / this.finished);
    this.lastAt += gap;
    this.busyMs += isWait ? this.busyMs / this.finished : gap;
    this.finished++;
  }

  secondsFor(attempts: number): number | undefined {
    return this.finished ? (this.busyMs / 1000 / this.finished) * attempts : undefined;
  }
}
