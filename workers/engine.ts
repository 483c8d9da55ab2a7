import { expose } from 'comlink';
import * as api from '../src/engine/api';
import { guarded } from '../src/engine/privacy/guard';

expose(guarded(api));
