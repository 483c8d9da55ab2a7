import { createEndpoint, transfer, wrap } from 'comlink';
import remoteEntry from '../../workers/remote?worker&url';
import { startConfined } from './confine';

/** Gives the engine a channel to a new worker that reaches this origin and no other. */
export async function connect(origin: string | undefined): Promise<MessagePort> {
  if (!origin) throw new Error('This model has no address.');
  // Anything but a plain host could widen the policy: a `*` would open every origin.
  if (!/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(origin)) throw new Error(`${origin} is not an address.`);
  const { worker } = await startConfined(remoteEntry, { connect: [origin] });
  const port = await wrap(worker)[createEndpoint]();
  return transfer(port, [port]);
}
