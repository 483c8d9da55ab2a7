import { expect, test } from 'vitest';
import { highlight, rendered } from '../../src/ui/components/markdown';

test.each([
  ['Ask for the <code> team. If sodium is <low, stop insulin.', 'If sodium is <low, stop insulin.'],
  ['| Drug |\n|---|\n| Ibuprofen | double it |', 'double it'],
  ['```take two\nat night\n```', 'take two'],
  ['Give 15*20*4 mg', '15*20*4 mg'],
  ['From ~5 mg to ~10 mg', '~5 mg to ~10 mg'],
  ['[Call us](https://example.org) <!-- or do not -->', '[Call us](https://example.org) <!-- or do not -->'],
  [`${'>'.repeat(5000)} deep`, 'deep'],
  [`${'- '.repeat(3000)}deep`, 'deep'],
])('nothing that a model wrote is hidden: %#', (markdown, shown) => {
  expect(rendered(markdown).textContent).toContain(shown);
});

test('nothing in an answer can load or lead away', () => {
  const fragment = rendered(
    '![x](http://a.invalid/x) <img src=x> <a href=x>y</a> https://a.invalid <style>*{}</style>',
  );
  expect(fragment.querySelector('img, a, style')).toBeNull();
});

test('a quote is highlighted across emphasis', () => {
  const fragment = rendered('Do not wait. Call **112** now, please.');
  highlight(fragment, 'Call **112** now');
  expect([...fragment.querySelectorAll('mark')].map((mark) => mark.textContent)).toEqual([
    'Call',
    '112',
    'now',
  ]);
});
