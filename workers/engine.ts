import { expose } from 'comlink';
import * as api from '../src/engine/api';
import { guarded } from '../src/engine/workspace/guard';

declare const self: DedicatedWorkerGlobalScope;

self.addEventListener('message', ({ ports }) => expose(guarded(api), ports[0]), { once: true });
