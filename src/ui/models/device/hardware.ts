import type { Hardware } from '../../../domain/weights-catalogue';

/** WebLLM refuses an adapter with less. */
const LEAST = { maxStorageBuffersPerShaderStage: 10, maxComputeWorkgroupStorageSize: 32_768 };

function kindOf(adapter: GPUAdapter | null | undefined): Hardware['gpu'] {
  if (!adapter) return 'none';
  if (adapter.info.isFallbackAdapter) return 'software';
  const suffices = Object.entries(LEAST).every(
    ([name, least]) => adapter.limits[name as keyof typeof LEAST] >= least,
  );
  return suffices ? 'usable' : 'limited';
}

export async function probeHardware(): Promise<Hardware> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  const { deviceMemory } = navigator as { deviceMemory?: number };
  return {
    gpu: kindOf(adapter),
    f16: adapter?.features.has('shader-f16') ?? false,
    memoryBytes: deviceMemory && deviceMemory * 2 ** 30,
  };
}
