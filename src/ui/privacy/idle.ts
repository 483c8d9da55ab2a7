import { policy } from '../../bridge/policy';

const SIGNS_OF_LIFE = ['pointerdown', 'pointermove', 'keydown', 'wheel'];

export const allowedMinutes = (minutes: number): number =>
  Math.min(minutes, policy.lockAfterMinutes ?? minutes);

/** Returns the way to stop watching. It goes by the clock, so time asleep counts, and the touch that wakes is too late. */
export function whenIdle(minutes: number, onidle: () => void): () => void {
  const watch = new AbortController();
  let due = Date.now() + minutes * 60_000;
  const check = (): unknown => Date.now() >= due && onidle();
  const touch = (): void => {
    check();
    due = Date.now() + minutes * 60_000;
  };
  for (const type of SIGNS_OF_LIFE)
    addEventListener(type, touch, { capture: true, passive: true, signal: watch.signal });
  const timer = setInterval(check, 1000);
  return () => {
    watch.abort();
    clearInterval(timer);
  };
}
