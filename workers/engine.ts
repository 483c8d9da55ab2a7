import { expose } from 'comlink';
import * as api from '../src/engine/api';
import { guarded } from '../src/engine/privacy/guard';

self.addEventListener('message', ({ ports }) => expose(guarded(api), ports[0]), { once: true });
