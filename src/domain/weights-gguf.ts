/** A GGUF file on Hugging Face, pinned to one revision. All are under the Apache 2.0 licence, and need no account. */
interface Gguf {
  label: string;
  hint: string;
  repository: string;
  revision: string;
  name: string;
  bytes: number;
  sha256: string;
  /** The 16-bit keys and values that it keeps for each token of context. */
  bytesAToken: number;
}

const context = (layers: number, heads: number, headSize: number): number =>
  layers * heads * headSize * 2 * 2;

/** Smallest first. None thinks before it answers unless asked to, which would take a processor far too long. */
export const GGUF_MODELS: Gguf[] = [
  {
    label: 'Qwen3.5 0.8B',
    hint: 'For a first try. Too small to trust.',
    repository: 'unsloth/Qwen3.5-0.8B-GGUF',
    revision: '6ab461498e2023f6e3c1baea90a8f0fe38ab64d0',
    name: 'Qwen3.5-0.8B-Q4_K_M',
    bytes: 532_517_120,
    sha256: 'bd258782e35f7f458f8aced1adc053e6e92e89bc735ba3be89d38a06121dc517',
    bytesAToken: context(6, 2, 256),
  },
  {
    label: 'Qwen3.5 2B',
    hint: 'A balance of size and speed.',
    repository: 'unsloth/Qwen3.5-2B-GGUF',
    revision: 'f6d5376be1edb4d416d56da11e5397a961aca8ae',
    name: 'Qwen3.5-2B-Q4_K_M',
    bytes: 1_280_835_840,
    sha256: 'aaf42c8b7c3cab2bf3d69c355048d4a0ee9973d48f16c731c0520ee914699223',
    bytesAToken: context(6, 2, 256),
  },
  {
    label: 'Granite 4.1 3B',
    hint: 'Larger and slower, from another maker.',
    repository: 'ibm-granite/granite-4.1-3b-GGUF',
    revision: 'ab4701481089b58a082ef63cc1cee738887293ff',
    name: 'granite-4.1-3b-Q4_K_M',
    bytes: 2_099_501_664,
    sha256: '662b0626cd58f443baea23559b469df6576a81d349649c59413b36a9fb32eb29',
    bytesAToken: context(40, 8, 64),
  },
  {
    label: 'Qwen3 4B Instruct',
    hint: 'The largest and slowest.',
    repository: 'unsloth/Qwen3-4B-Instruct-2507-GGUF',
    revision: 'a06e946bb6b655725eafa393f4a9745d460374c9',
    name: 'Qwen3-4B-Instruct-2507-Q4_K_M',
    bytes: 2_497_281_120,
    sha256: '3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597',
    bytesAToken: context(36, 8, 128),
  },
];
