import { settings } from '../../storage/collections/workspace';
import { ROOT, write } from '../../storage/store';

const USUAL_MINUTES = 15;

export const idleMinutes = async (): Promise<number> => (await settings.get(ROOT, 'idle')) ?? USUAL_MINUTES;

export const setIdleMinutes = (minutes: number): Promise<void> =>
  write([settings.put(ROOT, 'idle', minutes)]);
