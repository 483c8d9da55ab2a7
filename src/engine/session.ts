import { storeEvents } from '../storage/store';
import { type Connect, useConnector } from './privacy/workers';

/** The page lends the engine what a worker cannot do itself: start other workers, and redraw. */
export function attach(connect: Connect, onChange: () => void): void {
  useConnector(connect);
  storeEvents.addEventListener('write', () => onChange());
}
