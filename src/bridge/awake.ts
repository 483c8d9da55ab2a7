let running: AbortController | undefined;

/** The browser takes this lock back when the tab is hidden, and may refuse it, as on a low battery. */
async function keepScreenOn(signal: AbortSignal): Promise<void> {
  const lock = await navigator.wakeLock?.request().catch(() => undefined);
  if (signal.aborted) await lock?.release();
  else signal.addEventListener('abort', () => lock?.release());
}

/** Keeps the computer from sleeping, and a hidden tab from being frozen, for as long as a run goes on. */
export function stayAwake(isRunning: boolean): void {
  if (isRunning === (running !== undefined)) return;
  running?.abort();
  running = isRunning ? new AbortController() : undefined;
  if (!running) return;
  const { signal } = running;
  const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
  // Chromium freezes no page that holds a Web Lock, but does not count a worker's.
  void navigator.locks.request('locum-running', { mode: 'shared' }, () => ended);
  document.addEventListener('visibilitychange', () => document.hidden || keepScreenOn(signal), { signal });
  void keepScreenOn(signal);
}
