import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byModel, html } from '../../../src/reports/html/markup';

const decoded = (source) => source.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

test('any text stays text, and is all there', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'<>&"\'=/#;3a ') }), (text) => {
    const { source } = html`${[[text]]}`;
    expect(source).not.toMatch(/[<>"']/);
    expect(decoded(source)).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test('only a template makes markup, and zero is not nothing', () => {
  const parts = [html`<b>${'<'}</b>`, false, undefined, null, 0, { source: '<i>' }];
  expect(html`${parts}`.source).toBe('<b>&#60;</b>0[object Object]');
});

test('many models are spread over several tables, each model once', () => {
  const models = [...'ABCDEFG'].map((label) => ({ label }));
  const tables = byModel('', models, [['Name', ({ label }) => label]]);
  expect(tables.map(({ source }) => source.match(/(?<=<td>)\w/g).join(''))).toEqual(['ABCD', 'EFG']);
});
