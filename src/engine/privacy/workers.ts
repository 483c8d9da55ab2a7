import { type Remote, wrap } from 'comlink';
import type { Outcome, ModelWorker } from '../../domain/provider';

/** Starts a worker that can reach this origin alone, or the device worker if there is none. */
export type Connect = (origin: string | undefined) => Promise<MessagePort>;

export type WorkerCall<T> = (worker: Remote<ModelWorker>, id: number) => Promise<Outcome<T>>;

const workers = new Map<string | undefined, Promise<Remote<ModelWorker>>>();
let connect: Connect;
let nextId = 0;

export function useConnector(connector: Connect): void {
  connect = connector;
}

function workerFor(origin: string | undefined): Promise<Remote<ModelWorker>> {
  if (!workers.has(origin)) {
    const started = connect(origin).then(wrap<ModelWorker>);
    started.catch(() => workers.delete(origin));
    workers.set(origin, started);
  }
  return workers.get(origin)!;
}

/** Only the gate may call this. */
export async function callWorker<T>(
  origin: string | undefined,
  call: WorkerCall<T>,
  signal: AbortSignal,
): Promise<Outcome<T>> {
  const worker = await workerFor(origin);
  signal.throwIfAborted();
  const id = nextId++;
  signal.addEventListener('abort', () => void worker.abort(id));
  return call(worker, id);
}
