import { engineEvents } from '../../bridge/engine';
import { messageOf } from '../../domain/errors';

/** A read rests this many times as long as it took, so that watching a run does not slow it. */
const REST = 6;
const LEAST_REST_MS = 100;

/**
 * A read from the engine, made again when the reactive state that it used changes and, unless `live` is off, when
 * the engine stores something; also every second while `poll` holds. Create it while a component initialises.
 */
export class Query<T> {
  value = $state.raw<T>();
  error = $state<string>();

  constructor(read: () => Promise<T>, { live = true, poll = (): boolean => false } = {}) {
    $effect(() => {
      let isCurrent = true;
      let isBusy = false;
      let isStale = false;
      const refresh = async (): Promise<void> => {
        isStale = isBusy;
        if (isBusy || !isCurrent) return;
        isBusy = true;
        const startedAt = performance.now();
        const result = await read().then(
          (value) => ({ value, error: undefined }),
          (error) => ({ value: undefined, error: messageOf(error) }),
        );
        if (isCurrent) ({ value: this.value, error: this.error } = result);
        const rest = Math.min(3000, Math.max(LEAST_REST_MS, (performance.now() - startedAt) * REST));
        setTimeout(() => {
          isBusy = false;
          if (isStale) void refresh();
        }, rest);
      };
      void refresh();
      if (live) engineEvents.addEventListener('change', refresh);
      const timer = poll() ? setInterval(refresh, 1000) : undefined;
      return () => {
        clearInterval(timer);
        isCurrent = false;
        engineEvents.removeEventListener('change', refresh);
      };
    });
  }
}
