import wllamaWasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { proxy, wrap } from 'comlink';
import deviceEntry from '../../workers/device?worker&url';
import webLlmEntry from '../../workers/webllm?worker&url';
import type { DeviceWorker } from '../providers/device';
import { startConfined } from './confine';

/** Starts the worker that runs models on this computer. It can reach no network. */
export async function startDevice(): Promise<Worker> {
  const { worker } = await startConfined(deviceEntry, { connect: ['blob:'], wasm: true });
  await wrap<DeviceWorker>(worker).provide(
    proxy({
      webLlmEntry: async () => new URL(webLlmEntry, document.baseURI).href,
      async wllamaWasm() {
        const response = await fetch(wllamaWasm);
        if (!response.ok) throw new Error(`This site lacks wllama.wasm: it answered ${response.status}.`);
        return new Blob([await response.blob()], { type: 'application/wasm' });
      },
    }),
  );
  return worker;
}
