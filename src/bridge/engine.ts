import { proxy, wrap } from 'comlink';
import engineEntry from '../../workers/engine?worker&url';
import type * as api from '../engine/api';
import { stayAwake } from './awake';
import { startConfined } from './confine';
import { connect } from './model-workers';
import { policy } from './policy';

type Remoted<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : Remoted<T[Name]>;
};

export type Engine = Remoted<typeof api>;

/** Fires `change` whenever the engine has stored something. */
export const engineEvents = new EventTarget();

const { worker } = await startConfined(engineEntry, { connect: [] });

// Replies on the worker itself would be objects of its frame, which Svelte does not make reactive.
const { port1, port2 } = new MessageChannel();
worker.postMessage(undefined, [port2]);

/** Arguments are cloned to another thread, so pass `$state.snapshot(value)` in place of reactive state. */
export const engine = wrap(port1) as unknown as Engine;

await engine.attach(
  proxy(connect),
  proxy(() => void engineEvents.dispatchEvent(new Event('change'))),
  proxy(stayAwake),
  policy,
);
