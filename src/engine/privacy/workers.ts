import { type Remote, wrap } from 'comlink';
import type { Outcome, ModelWorker } from '../../domain/provider';

/** Starts a worker that can reach this origin alone, or the device worker if there is none. */
export type Connect = (origin: string | undefined) => Promise<MessagePort>;

const workers = new Map<string | undefined, Promise<Remote<ModelWorker>>>();
let connect: Connect;
let nextId = 0;

export function useConnector(connector: Connect): void {
  connect = connector;
}

/** Only the gate may call this. */
export async function callWorker<T>(
  origin: string | undefined,
  call: (worker: Remote<ModelWorker>, id: number) => Promise<Outcome<T>>,
  signal?: AbortSignal,
): Promise<Outcome<T>> {
  if (!workers.has(origin)) workers.set(origin, connect(origin).then(wrap<ModelWorker>));
  const worker = await workers.get(origin)!;
  signal?.throwIfAborted();
  const id = nextId++;
  const abort = (): void => void worker.abort(id);
  signal?.addEventListener('abort', abort);
  try {
    return await call(worker, id);
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}
