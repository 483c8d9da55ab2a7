import type { Case } from '../../domain/case';
import type { Attempt, Run } from '../../domain/run';
import { saveAttempts } from './marks';
import { putRun } from './store';

const FLUSH_MS = 400;

/** Gathers changed attempts and writes them in batches, since a transaction for each would be ten times slower. */
export class Journal {
  private readonly changed = new Map<Run, Map<Attempt, Case>>();
  private readonly changedRuns = new Set<Run>();
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly onError: (error: unknown) => void) {}

  note(run: Run, item: Case, attempt: Attempt): void {
    this.changed.set(run, (this.changed.get(run) ?? new Map()).set(attempt, item));
    this.timer ??= setTimeout(() => this.flush().catch(this.onError), FLUSH_MS);
  }

  /** The run's own record goes out with its next attempts. */
  noteRun(run: Run): void {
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

  private async write(): Promise<void> {
    for (const [run, batch] of [...this.changed]) {
      this.changed.delete(run);
      try {
        const pairs = [...batch].map(([attempt, item]): [Case, Attempt] => [item, attempt]);
        await saveAttempts(run, pairs, this.changedRuns.delete(run) ? [putRun(run)] : []);
      } catch (error) {
        this.changed.set(run, new Map([...batch, ...(this.changed.get(run) ?? [])]));
        throw error;
      }
    }
  }
}
