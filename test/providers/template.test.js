import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fill, valueAt } from '../../src/providers/template';

const TARGET = { connection: { name: 'bot' }, settings: { temperature: 0 } };
const user = (content) => ({ role: 'user', content });
const TURNS = [
  { role: 'system', content: 'Be brief.' },
  user('Hello.'),
  { role: 'assistant', content: 'Yes?' },
  user('It hurts.'),
];
const filled = (template, messages = TURNS) => fill(template, TARGET, { messages });

test('no text can change the shape of a request', () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom('"', '\\', '{{system}}', '$&', '"}', '\n')))
    .map((parts) => parts.join(''));
  const template = '{"a": {{prompt}}, "b": "Q: {{ prompt }}", "c": "{{messages}}"}';
  const holds = (content) =>
    void expect(filled(template, [user(content)])).toEqual({
      a: content,
      b: `Q: ${content}`,
      c: [user(content)],
    });
  fc.assert(fc.property(text, holds), { seed: 1 });
});

test('a template with one place for text still gets every turn', () => {
  expect(filled('{"q": "{{prompt}}"}').q).toBe(
    'Instructions: Be brief.\n\nUser: Hello.\n\nAssistant: Yes?\n\nUser: It hurts.',
  );
});

test('each call has a session of its own, and an unset setting is left out', () => {
  const template = '{"q": {{prompt}}, "id": {{id}}, "t": {{temperature}}, "max": {{maxTokens}}}';
  expect(filled(template).id).not.toBe(filled(template).id);
  expect(Object.keys(filled(template))).toEqual(['q', 'id', 't']);
});

test.each([
  ['{“q”: “{{prompt}}”}', /not valid JSON/],
  ['{"q": "{{question}}"}', /\{\{question\}\}, which is none of/],
  ['{"q": "hello"}', /needs \{\{prompt\}\}/],
])('%s is refused with the cause', (template, cause) => expect(() => filled(template)).toThrow(cause));

test.each([
  ['a[0].b', 'x'],
  ['$.a.0.b', 'x'],
  ["['a'][-1]['b']", 'y'],
  ['a.length', undefined],
  ['constructor', undefined],
])('the path %s leads to %s', (path, value) =>
  expect(valueAt({ a: [{ b: 'x' }, { b: 'y' }] }, path)).toBe(value),
);
