import type { Case } from '../../domain/case';
import type { Attempt, Run } from '../../domain/run';
import type { Change } from '../../storage/store';
import { saveAttempts } from './marks';
import { putRun } from './store';

const FLUSH_MS = 400;

/** Gathers changed attempts and writes them in batches, since a transaction for each would be ten times slower. */
export class Journal {
  private readonly changed = new Map<Run, Map<Attempt, Case>>();
  private readonly changedRuns = new Set<Run>();
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly onError: (error: unknown) => void,
    /** What goes out with every write. */
    private readonly also: () => Change[],
  ) {}

  note(run: Run, item: Case, attempt: Attempt): void {
    this.batchOf(run).set(attempt, item);
  }

  noteRun(run: Run): void {
    this.batchOf(run);
    this.changedRuns.add(run);
  }

  /** What fails to be written stays here, for the next flush. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const done = this.writing.then(() => this.write());
    this.writing = done.catch(() => undefined);
    return done;
  }

  private batchOf(run: Run): Map<Attempt, Case> {
    this.timer ??= setTimeout(() => this.flush().catch(this.onError), FLUSH_MS);
    return this.changed.get(run) ?? this.changed.set(run, new Map()).get(run)!;
  }

  private async write(): Promise<void> {
    for (const [run, batch] of [...this.changed]) {
      this.changed.delete(run);
      const own = this.changedRuns.delete(run) ? [putRun(run)] : [];
      try {
        const pairs = [...batch].map(([attempt, item]): [Case, Attempt] => [item, attempt]);
        await saveAttempts(run, pairs, [...own, ...this.also()]);
      } catch (error) {
        this.changed.set(run, new Map([...batch, ...(this.changed.get(run) ?? [])]));
        if (own.length > 0) this.changedRuns.add(run);
        throw error;
      }
    }
  }
}
