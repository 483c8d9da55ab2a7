import { proxy, wrap } from 'comlink';
import downloadEntry from '../../workers/download?worker&url';
import { downloadRefusal } from '../domain/policy';
import {
  type Address,
  originsOf,
  type Transfer,
  type WeightsSource,
  type WholeWeights,
} from '../domain/weights';
import type { DownloadWorker } from '../providers/device/add';
import { startConfined } from './confine';
import { engine } from './engine';
import { policy } from './policy';

/** Why the site's policy forbids this download, if it does. */
export const refusalOf = (address: Address): string | undefined =>
  originsOf(address)
    .map((origin) => downloadRefusal(policy, origin))
    .find(Boolean);

async function admit(address: Address): Promise<string[]> {
  const refusal = refusalOf(address);
  if (refusal) throw new Error(refusal);
  const origins = originsOf(address);
  for (const origin of origins) await engine.privacy.recordDownload(origin, new URL(address.url).pathname);
  return origins;
}

/** Stores a model through a worker that is given no case, and that can reach the model's hosts alone. */
export async function fetchWeights(
  source: WeightsSource,
  report: (transfer: Transfer) => void,
  signal: AbortSignal,
): Promise<WholeWeights> {
  const connect = 'files' in source ? [] : await admit(source);
  const { worker, stop } = await startConfined(downloadEntry, { connect });
  const download = wrap<DownloadWorker>(worker);
  try {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => void download.cancel());
    return await download.add(source, proxy(report));
  } finally {
    stop();
  }
}
