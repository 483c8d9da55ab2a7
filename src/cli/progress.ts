import { setTimeout as sleep } from 'node:timers/promises';
import { waitSentence } from '../domain/run';
import { count, dollars, duration, number } from '../domain/words';
import type { App } from './app';

const EVERY_MS = 2000;

/** Reports on stderr until the group's work ends. A signal pauses it, and a second one drops the calls in flight. */
export async function followProgress({ engine, onSignal }: App, group: string): Promise<void> {
  let signals = 0;
  onSignal((name) => {
    if (signals === 0)
      console.error('Stopping once the calls in flight are in. Press Ctrl+C again to drop them.');
    const given = { group, cause: `The run was interrupted (${name}).`, graceMs: signals++ ? 0 : undefined };
    engine
      .evaluate(({ runs }, { group, cause, graceMs }) => runs.pause(group, cause, graceMs), given)
      .catch(() => undefined);
  });
  const settled = engine.evaluate(({ runs }, id) => runs.settled(id), group).then(() => true);
  let said: string[] = [];
  for (let isDone = false; !isDone;) {
    isDone = await Promise.race([settled, sleep(EVERY_MS, false, { ref: false })]);
    const { runs, done, total, spent, secondsLeft, waits, finishing } = await engine.evaluate(
      ({ runs }, id) => runs.progress(id),
      group,
    );
    const parts = [
      `${number(done)} of ${number(total)} done`,
      spent && `${dollars(spent)} spent`,
      secondsLeft && `about ${duration(secondsLeft)} left`,
      finishing && `letting ${count(finishing, 'call')} finish`,
    ];
    const stuck = isDone ? [] : runs.flatMap(({ cause }) => cause ?? []);
    const lines = [...new Set([parts.filter(Boolean).join(', '), ...waits.map(waitSentence), ...stuck])];
    // An hour's wait is said once.
    for (const line of lines) if (!said.includes(line)) console.error(line);
    said = lines;
  }
  // What is left takes a moment, and is what the user stopped for.
  if (signals > 0) onSignal(() => process.exit(1));
  else onSignal(undefined);
}
