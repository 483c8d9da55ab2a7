import { expose } from 'comlink';
import { serveDevice } from '../src/providers/device';

expose(serveDevice());
