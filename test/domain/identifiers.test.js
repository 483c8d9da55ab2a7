import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findIdentifiers, masked, pieces } from '../../src/domain/identifiers';

const maskOf = (...texts) => findIdentifiers(texts).map((hits, n) => masked(texts[n], hits));

function labelled(line) {
  const spans = [];
  let text = '';
  for (const [, plain, kind, marked = ''] of line.matchAll(/([^{]*)(?:\{(\w+):([^}]*)\})?/g)) {
    text += plain;
    if (kind) spans.push({ kind, start: text.length, end: text.length + marked.length });
    text += marked;
  }
  return { text, spans };
}

/** An identifier counts as found only if a masked copy would hide all of it. */
function measure(lines) {
  const [kinds, misses, falseAlarms] = [{}, [], []];
  for (const { text, spans } of lines.map(labelled)) {
    const [hits] = findIdentifiers([text]);
    for (const { kind, start, end } of spans) {
      const isFound = hits.some((hit) => hit.start <= start && hit.end >= end);
      const [found = 0, all = 0] = kinds[kind] ?? [];
      kinds[kind] = [found + Number(isFound), all + 1];
      if (!isFound) misses.push(text.slice(start, end));
    }
    const stray = hits.filter((hit) => !spans.some(({ start, end }) => hit.start < end && hit.end > start));
    falseAlarms.push(...stray.map(({ start, end }) => text.slice(start, end)));
  }
  return { kinds, misses, falseAlarms };
}

test('hits and misses on the labelled set are no worse than docs/privacy.md reports', () => {
  const lines = readFileSync('test/fixtures/identifiers.txt', 'utf8').split('\n');
  const { kinds, misses, falseAlarms } = measure(lines.filter((line) => line && !line.startsWith('#')));
  console.log(JSON.stringify({ kinds, misses, falseAlarms }));
  expect(misses.length).toBeLessThanOrEqual(20);
  expect(falseAlarms.length).toBeLessThanOrEqual(4);
});

test('a name is masked wherever else it stands in the case, and a title is kept', () => {
  expect(maskOf('Mrs Ada Okafor fell.', 'Asks whether Ada hit her head, or Okafor’s hip. Adamant.')).toEqual([
    'Mrs [name] fell.',
    'Asks whether [name] hit her head, or [name]’s hip. Adamant.',
  ]);
});

test('an NHS number is told from a phone number by its check digit', () => {
  // 9·10 + 9·9 + 9·8 + 1·7 + 2·6 + 3·5 + 4·4 + 5·3 + 7·2 = 322, and 11 − 322 mod 11 = 8.
  expect(maskOf('999 123 4578 or 999 123 4579')).toEqual(['[national number] or [phone number]']);
});

test('the pieces of any text make up that text', () => {
  const word = fc.constantFrom(
    'Dr',
    'Lee',
    'MRN',
    '4471009',
    'a@b.org',
    '12',
    'Mill',
    'Road',
    '胸痛',
    '(',
    '\n',
  );
  const text = fc.array(fc.oneof(word, fc.string({ unit: 'grapheme' }))).map((words) => words.join(' '));
  const isWhole = (given) =>
    pieces(given, findIdentifiers([given])[0])
      .map((piece) => piece.text)
      .join('') === given;
  fc.assert(fc.property(text, isWhole), { seed: 1 });
});
