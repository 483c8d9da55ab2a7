import { MLCEngine } from '@mlc-ai/web-llm';
import { expose } from 'comlink';
import { filesOf } from '../src/providers/device/weights-cache';
import { WebLlm } from '../src/providers/device/webllm';

expose(new WebLlm((config) => new MLCEngine(config), filesOf));
