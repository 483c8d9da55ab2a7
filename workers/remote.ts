import { expose } from 'comlink';
import { providers } from '../src/providers';
import { serve } from '../src/providers/serve';

expose(serve(providers));
