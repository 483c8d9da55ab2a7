import { createEndpoint, transfer, wrap } from 'comlink';
import remoteEntry from '../../workers/remote?worker&url';
import { originRefusal } from '../domain/address';
import { startConfined } from './confine';

async function startRemote(origin: string): Promise<Worker> {
  const refusal = originRefusal(origin);
  if (refusal) throw new Error(refusal);
  return (await startConfined(remoteEntry, { connect: [origin] })).worker;
}

/** Gives the engine a channel to a new worker that reaches this origin and no other, or without one, nothing. */
export async function connect(origin: string | undefined): Promise<MessagePort> {
  const worker = await (origin ? startRemote(origin) : (await import('./device-worker')).startDevice());
  const port = await wrap(worker)[createEndpoint]();
  return transfer(port, [port]);
}
