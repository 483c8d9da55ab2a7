import { proxy, wrap } from 'comlink';
import type { Session } from './session';
import type { WebLlm } from './webllm';

/**
 * WebLLM in a worker of its own, since ending that is the one sure way to stop a hung request and to free the
 * graphics card. A worker that is started from a blob inherits this one's ban on the network.
 */
export async function startWebLlm(entry: string): Promise<Session> {
  const boot = `import(${JSON.stringify(entry)}).then(() => postMessage(''), (error) => postMessage(String(error)))`;
  const url = URL.createObjectURL(new Blob([boot], { type: 'text/javascript' }));
  const worker = new Worker(url, { type: 'module' });
  const failure = await new Promise<string>((resolve) => {
    worker.addEventListener('message', ({ data }) => resolve(data), { once: true });
    worker.addEventListener('error', () => resolve('the browser refused it'));
  });
  URL.revokeObjectURL(url);
  if (failure) {
    worker.terminate();
    throw new Error(`WebLLM could not start: ${failure}`);
  }

  const engine = wrap<WebLlm>(worker);
  return {
    load: (weights, context, beat) => engine.load(weights, context, proxy(beat)),
    generate(prompt, beat, signal) {
      const interrupt = (): void => void engine.interrupt();
      signal.addEventListener('abort', interrupt);
      return engine
        .generate(prompt, proxy(beat))
        .finally(() => signal.removeEventListener('abort', interrupt));
    },
    close: () => worker.terminate(),
  };
}
