import type { ModelWorker } from '../../domain/provider';
import { serve } from '../serve';
import { DeviceProvider } from './provider';
import { find } from './weights-cache';
import { startWebLlm } from './webllm-session';

/** The engines' own code, which a worker with no network cannot fetch for itself. */
export interface Runtimes {
  wllamaWasm(): Promise<Blob>;
  webLlmEntry(): Promise<string>;
}

export interface DeviceWorker extends ModelWorker {
  provide(runtimes: Runtimes): void;
}

export function serveDevice(): DeviceWorker {
  let runtimes: Runtimes;
  let wasmUrl: string | undefined;
  const provider = new DeviceProvider(find, async ({ engine }) => {
    if (engine === 'webllm') return startWebLlm(await runtimes.webLlmEntry());
    const { WllamaSession } = await import('./wllama');
    wasmUrl ??= URL.createObjectURL(await runtimes.wllamaWasm());
    return new WllamaSession(wasmUrl);
  });
  return { ...serve({ webllm: provider, wllama: provider }), provide: (given) => void (runtimes = given) };
}
