import type { Attempt } from '../../domain/run';
import type { Call } from './calls';
import type { GivenUp } from './persist';

/** Cases. A request that the server turns down is more likely a fault of the set-up than an unreadable reply is. */
const [TURNED_DOWN, GIVEN_UP] = [3, 50];

/** Stops a run whose model has not yet given one usable reply, before it fails, and is paid, for every case. */
export class Fuse {
  private readonly working = new Set<string>();
  private readonly failures = new Map<string, Set<Attempt>>();

  note({ role, model }: Call, attempt: Attempt, gap: GivenUp | undefined): void {
    const name = role + model.id;
    if (!gap) this.working.add(name);
    if (!gap || this.working.has(name)) return;
    const failed = this.failures.get(name) ?? new Set();
    this.failures.set(name, failed.add(attempt));
    if (failed.size < (gap.unexplained ? TURNED_DOWN : GIVEN_UP)) return;
    throw new Error(`${model.label} has failed on every case so far. ${gap.reason}`);
  }
}
