// A listener for each of thousands of queued calls would take quadratic time.
const waiters = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/** Settles as the work does, or rejects as soon as the signal aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  if (!waiters.has(signal)) {
    const waiting = new Set<(reason: unknown) => void>();
    signal.addEventListener('abort', () => waiting.forEach((reject) => reject(signal.reason)));
    waiters.set(signal, waiting);
  }
  const waiting = waiters.get(signal)!;
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    if (signal.aborted) reject(signal.reason);
    work.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
