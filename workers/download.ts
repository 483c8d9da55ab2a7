import { expose } from 'comlink';
import { serveDownload } from '../src/providers/device/add';

expose(serveDownload());
