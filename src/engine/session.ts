import type { Policy } from '../domain/policy';
import { onWrite } from '../storage/store';
import { usePolicy } from './privacy/policy';
import { type Connect, useConnector } from './privacy/workers';
import { activeGroups, activity } from './runs/store';

let isAttached = false;

/** The page lends the engine what a worker cannot do itself: start other workers, redraw, stay awake, and read policy.json. */
export function attach(
  connect: Connect,
  onChange: () => void,
  onRunning: (isRunning: boolean) => void,
  policy: Policy,
): void {
  if (isAttached) throw new Error('The engine has a page already.');
  isAttached = true;
  useConnector(connect);
  usePolicy(policy);
  onWrite(() => onChange());
  activity.addEventListener('change', () => onRunning(activeGroups.size > 0));
}
