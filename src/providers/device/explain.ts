import { messageOf } from '../../domain/errors';

const CAUSES: [RegExp, string][] = [
  [/no progress for/, 'It stopped responding. Close other programs, or choose a smaller model.'],
  [
    /device.* lost|Model not loaded|already been disposed|Instance reference no longer exists/i,
    'The browser lost the graphics card, most often for lack of memory. Close other tabs, or choose a smaller model.',
  ],
  [/shader-f16/, 'This graphics card lacks 16-bit arithmetic. Choose the q4f32_1 build of the model.'],
  [
    /WebGPU is not|compatible GPU|exceeds limit/,
    'This browser has no graphics card that WebLLM can use. A GGUF model runs without one.',
  ],
  [
    /out of memory|\bOOM\b|alloc|enlarge memory/i,
    'There is not enough memory. Close other tabs and programs, or choose a smaller model.',
  ],
  [/unknown (model architecture|pre-tokenizer)/, 'This version of Locum cannot run this kind of model.'],
  [
    /WebAssembly\.instantiate\(\): Import #|Cannot find (global function|required VM function|.* in exports)/,
    'Its library (the .wasm file) was built for another version of WebLLM. Download the model again from the short list, or get a library for WebLLM 0.2.86.',
  ],
  [
    /corrupt|incomplete|failed to (read|load)|WebAssembly\.(instantiate|compile)|Cannot find|Failed to fetch/i,
    'Its files are damaged or incomplete. Delete the stored model, and add a fresh copy.',
  ],
];

/** The cause and the remedy in plain words, then the engine's own. */
export function explain(error: unknown): string {
  const said = messageOf(error);
  const cause = CAUSES.find(([pattern]) => pattern.test(said))?.[1] ?? 'The engine failed.';
  return `${cause} (${said.replace(/\s+/g, ' ').trim().slice(0, 300)})`;
}
