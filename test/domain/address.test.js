import { expect, test } from 'vitest';
import { serverAddress } from '../../src/domain/address';
import { presetFor } from '../../src/domain/presets';

test.each([
  [' localhost:11434/ ', 'http://localhost:11434'],
  ['http://0.0.0.0:8000/v1', 'http://127.0.0.1:8000/v1'],
  ['LLM.Hospital.example/v1', 'https://llm.hospital.example/v1'],
  ['http://10.0.0.5:8080/v1#docs', 'http://10.0.0.5:8080/v1'],
  ['https://a.example/ask?api-version=1', 'https://a.example/ask?api-version=1'],
])('%j is %s', (typed, address) => expect(serverAddress(typed)).toBe(address));

test.each([
  ['', /Enter/],
  ['my server', /not a web address/],
  ['ftp://a.example', /not a web address/],
  ['https://*.example', /not a web address/],
  ['https://a;b.example', /not a web address/],
  ['https://a..example', /not a web address/],
  ['http://[::1]:8080/v1', /Use localhost/],
  ['http://[fd00::5]/v1', /name or IPv4 address/],
  ['gpu_1.hospital.example/v1', /underscore/],
  ['https://me:pw@a.example', /under Key/],
  ['https://a.example/v1?api_key=1', /under Key/],
])('%j is refused with the cause', (typed, cause) => expect(() => serverAddress(typed)).toThrow(cause));

test.each([
  ['https://eu.api.openai.com/v1', 'openai'],
  ['https://ward.openai.azure.com', 'azure'],
  ['https://api.anthropic.com', 'anthropic'],
  ['https://generativelanguage.googleapis.com/v1beta', 'gemini'],
  ['https://openrouter.ai/api/v1', 'openrouter'],
  ['http://localhost:11434/v1', 'ollama'],
  ['https://api.openai.com.example/v1', 'openai-compatible'],
])('%s is called as %s', (url, provider) => expect(presetFor(url).provider).toBe(provider));
