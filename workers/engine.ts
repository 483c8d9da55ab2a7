import { expose } from 'comlink';
import * as api from '../src/engine/api';

expose(api);
