import type { Address } from './weights';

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
  /** Estimated from the number of parameters. */
  downloadBytes: number;
  /** As WebLLM declares it, for a context of 4,096 tokens. */
  memoryBytes: number;
}

const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base';

/** Smallest first. Memory is in MB, with and without 16-bit arithmetic. */
const MODELS = [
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
/** The system and the browser need the rest. */
const SHARE_OF_MEMORY = 0.6;
const USUAL_MEMORY = 8e9;

/** The WebLLM models that fit this computer. */
export function offersFor({ gpu, f16, memoryBytes = USUAL_MEMORY }: Hardware): Offer[] {
  if (gpu !== 'usable') return [];
  return MODELS.map((model): Offer => {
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
  }).filter((offer) => offer.memoryBytes <= memoryBytes * SHARE_OF_MEMORY);
}
