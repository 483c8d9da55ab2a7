export interface Confinement {
  /** CSP sources that the worker may connect to. */
  connect: string[];
  wasm?: boolean;
}

export interface Confined {
  worker: Worker;
  /** Ends the worker. Calls that are still pending never settle. */
  stop(): void;
}

// The dev server hands out modules from anywhere on its origin.
const ASSETS = new URL(import.meta.env.DEV ? '/' : 'assets/', document.baseURI).href;

async function loadFrame(): Promise<HTMLIFrameElement> {
  const frame = Object.assign(document.createElement('iframe'), { src: 'frame.html', hidden: true });
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
  document.body.append(frame);
  await loaded;
  return frame;
}

/**
 * Starts a worker under a policy that the browser enforces. A worker started from a URL ignores the page's
 * policy, but one started from a blob inherits that of its document, so each worker gets a frame of its own.
 */
export async function startConfined(entry: string, { connect, wasm }: Confinement): Promise<Confined> {
  const frame = await loadFrame();
  const inside = frame.contentWindow as Window & typeof globalThis;
  const policy = inside.document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = [
    "default-src 'none'",
    `script-src ${ASSETS}${wasm ? " 'wasm-unsafe-eval'" : ''}`,
    'worker-src blob:',
    `connect-src ${connect.join(' ') || "'none'"}`,
  ].join('; ');
  inside.document.head.append(policy);

  const url = JSON.stringify(new URL(entry, document.baseURI).href);
  const boot = `import(${url}).then(() => postMessage('ready'), (error) => postMessage(String(error)))`;
  const blob = inside.URL.createObjectURL(new inside.Blob([boot], { type: 'text/javascript' }));
  const worker = new inside.Worker(blob, { type: 'module' });
  const greeting = await new Promise((resolve) => {
    worker.addEventListener('message', ({ data }) => resolve(data), { once: true });
    worker.addEventListener('error', () => resolve('the browser refused it'));
  });
  if (greeting !== 'ready') throw new Error(`A part of Locum could not start: ${greeting}`);
  return { worker, stop: () => frame.remove() };
}
