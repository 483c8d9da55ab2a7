import { messageOf } from '../../domain/errors';
import { protection } from '../privacy/protection.svelte';

/** Something that the user set off. If it needs a passphrase, one is asked for and the work is tried again. */
export class Action {
  busy = $state(false);
  error = $state<string>();

  /** Undefined if the work failed, with the cause in `error`. */
  async run<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.busy = true;
    this.error = undefined;
    try {
      return await work().catch(async (error) => {
        if (error?.name === 'NeedsProtection' && (await protection.ask())) return work();
        throw error;
      });
    } catch (error) {
      this.error = messageOf(error);
      return undefined;
    } finally {
      this.busy = false;
    }
  }
}
