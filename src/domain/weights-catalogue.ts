import type { Address, DeviceEngine } from './weights';
import { GGUF_MODELS } from './weights-gguf';

/** What a browser tells of this computer. It does not tell how much memory the graphics card has. */
export interface Hardware {
  gpu: 'usable' | 'none' | 'software' | 'limited';
  f16: boolean;
  memoryBytes?: number;
}

export interface Offer {
  label: string;
  hint: string;
  name: string;
  address: Address;
  /** For WebLLM, estimated from the number of parameters. */
  downloadBytes: number;
  /** For a context of 4,096 tokens: as WebLLM declares it, or estimated for a GGUF model. */
  memoryBytes: number;
}

const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base';

/** Smallest first. Memory is in MB, with and without 16-bit arithmetic. */
const WEBLLM_MODELS = [
  {
    family: 'Qwen3.5-0.8B',
    billions: 0.8,
    f16: 1629,
    f32: 1894,
    hint: 'For a first try. Too small to trust.',
  },
  { family: 'Qwen3.5-2B', billions: 2, f16: 2245, f32: 2592, hint: 'Small and quick.' },
  {
    family: 'Llama-3.2-3B-Instruct',
    billions: 3.2,
    f16: 2264,
    f32: 2952,
    hint: 'Small, from another maker.',
  },
  { family: 'Qwen3.5-4B', billions: 4.2, f16: 3868, f32: 4680, hint: 'A balance of size and speed.' },
  { family: 'Qwen3.5-9B', billions: 9, f16: 6433, f32: 7545, hint: 'The largest and slowest.' },
];

/** Four bits a weight, and a 16-bit scale for every 32 of them. */
const BYTES_A_PARAMETER = 4.5 / 8;
/** What wllama needs to work in, beside the weights and the context. */
const WORKING_BYTES = 0.4e9;
/** The system and the browser need the rest. */
const SHARE_OF_MEMORY = 0.6;
const USUAL_MEMORY = 8e9;

function webLlmOffers({ gpu, f16 }: Hardware): Offer[] {
  if (gpu !== 'usable') return [];
  return WEBLLM_MODELS.map((model): Offer => {
    const build = `${model.family}-${f16 ? 'q4f16_1' : 'q4f32_1'}`;
    return {
      label: model.family.replaceAll('-', ' '),
      hint: model.hint,
      name: `${build}-MLC`,
      address: {
        url: `https://huggingface.co/mlc-ai/${build}-MLC/resolve/main/`,
        library: `${LIBRARIES}/${build}_cs1k-webgpu.wasm`,
      },
      downloadBytes: model.billions * 1e9 * BYTES_A_PARAMETER,
      memoryBytes: (f16 ? model.f16 : model.f32) * 2 ** 20,
    };
  });
}

const ggufOffers = (): Offer[] =>
  GGUF_MODELS.map(({ label, hint, repository, revision, name, bytes, sha256, bytesAToken }) => ({
    label,
    hint,
    name,
    address: { url: `https://huggingface.co/${repository}/resolve/${revision}/${name}.gguf`, sha256 },
    downloadBytes: bytes,
    memoryBytes: bytes + 4096 * bytesAToken + WORKING_BYTES,
  }));

/** An engine's models that fit this computer. */
export function offersFor(engine: DeviceEngine, hardware: Hardware): Offer[] {
  const room = (hardware.memoryBytes ?? USUAL_MEMORY) * SHARE_OF_MEMORY;
  const offers = engine === 'webllm' ? webLlmOffers(hardware) : ggufOffers();
  return offers.filter(({ memoryBytes }) => memoryBytes <= room);
}
