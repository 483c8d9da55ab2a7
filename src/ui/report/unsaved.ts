import { engine, engineEvents } from '../../bridge/engine';
import type { Row } from './draft';

interface Draft {
  intendedUse: string;
  rows: Row[];
  reason: string;
}

/** Plans being typed, by case set. They are never stored. */
export const unsaved = new Map<string, Draft>();

engineEvents.addEventListener('change', async () => {
  if (unsaved.size === 0) return;
  if (['locked', 'elsewhere', 'newer'].includes(await engine.privacy.state())) unsaved.clear();
});
