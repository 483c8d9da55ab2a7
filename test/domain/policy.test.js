import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { destinationRefusal, downloadRefusal, parsePolicy } from '../../src/domain/policy';

const policyWith = (settings) => parsePolicy(JSON.stringify({ version: 1, ...settings }));
const allows = (policy, origin, isPrivate) => destinationRefusal(policy, origin, isPrivate) === undefined;

test('the shipped policy leaves every choice to the user', () => {
  const policy = parsePolicy(readFileSync('public/policy.json', 'utf8'));
  expect(policy.problem).toBeUndefined();
  expect(allows(policy, 'https://api.example.org', true)).toBe(true);
  expect(downloadRefusal(policy, 'https://*.example.org')).toBeUndefined();
});

test.each([
  ['https://ward.example.org', true],
  ['https://a.b.models.example', true],
  ['http://127.0.0.1:8080', true],
  ['http://ward.example.org', false],
  ['https://ward.example.org:8443', false],
  ['https://ward.example.org.other.example', false],
  ['https://models.example', false],
  ['https://othermodels.example', false],
  ['https://a.models.example:8443', false],
  ['http://localhost.other.example', false],
])('a list decides on %s: %s', (origin, isAllowed) => {
  const policy = policyWith({ destinations: ['HTTPS://Ward.example.org:443/', 'https://*.models.example'] });
  expect([allows(policy, origin), allows(policy, origin, true)]).toEqual([isAllowed, isAllowed]);
});

test('private cases need both lists, and downloads their own', () => {
  const [a, b, c] = ['https://a.example', 'https://b.example', 'https://c.example'];
  const policy = policyWith({ destinations: [a, b], privateDestinations: [b, c] });
  expect([a, b, c].map((origin) => allows(policy, origin, true))).toEqual([false, true, false]);
  expect(downloadRefusal(policy, a)).toContain('does not allow downloads');
});

test.each([
  [{ destinations: 'any', privateDestination: [] }, '“privateDestination” is not a setting'],
  [{ destinations: 'any', version: 2 }, '"version": 1'],
  [{ destinations: 'any', loopback: 'false' }, '“loopback”'],
  [{ destinations: 'any', lockAfterMinutes: 0 }, '“lockAfterMinutes”'],
  [{ destinations: ['*'] }, 'not an origin'],
  [{ destinations: ['https://a.example/v1'] }, 'not an origin'],
  [{}, '“destinations”'],
])('%j is broken, and allows nothing remote', (settings, cause) => {
  expect(destinationRefusal(policyWith(settings), 'https://a.example')).toContain(cause);
});

test('no stray text passes for a policy', () => {
  const text = fc.oneof(fc.string(), fc.json(), fc.constant(undefined));
  fc.assert(
    fc.property(text, (given) => !allows(parsePolicy(given), 'https://a.example')),
    { seed: 1 },
  );
});
