import type { Usage } from '../domain/model';
import type { Outcome } from '../domain/provider';

function sum(one: Usage, other: Usage | undefined): Usage {
  const total = { ...one };
  for (const [name, amount] of Object.entries(other ?? {}) as [keyof Usage, number][])
    total[name] = (total[name] ?? 0) + amount;
  return total;
}

/** Adds what a call was billed to its outcome, whether or not a reply came of it. */
export function billed(outcome: Outcome, usage: Usage | undefined): Outcome {
  if (!usage || !(usage.input || usage.output || usage.dollars)) return outcome;
  return outcome.ok
    ? { ok: true, value: { ...outcome.value, usage: sum(usage, outcome.value.usage) } }
    : { ...outcome, usage: sum(usage, outcome.usage) };
}
