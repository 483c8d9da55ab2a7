import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { caseTable, writeHealthBench } from '../../src/formats/writers/cases';
import { writeCsv, writeWorkbook } from '../../src/formats/writers/tables';
import { templateTables } from '../../src/formats/writers/template';
import { errorsOf, read } from './support';

const awkward = fc.constantFrom(
  ' ',
  '\n',
  '\r\n',
  '\t',
  '"',
  ';',
  ',',
  '=',
  '007',
  'a',
  'A',
  'Total',
  '#N/A',
  'Patient: ',
  '\nAssistant: ',
  '[{"',
  '[{"a":1}]',
  '_x0041_',
  '\x01',
  '<&>',
  'ból',
  '胸痛',
  '😀',
);
const text = fc
  .oneof(fc.string({ unit: awkward, maxLength: 4 }), fc.string({ unit: 'binary' }))
  .filter((value) => /\S/.test(value));
const tag = fc.oneof(
  fc.constantFrom('theme:hedging', 'urgency:emergent', 'axis:accuracy', 'theme:Chest Pain'),
  text,
);
const tags = fc.uniqueArray(tag, { maxLength: 3 });
const criterion = (points) =>
  fc.record(
    { text, points, tags, critical: fc.constant(true), triage: fc.constant(true), guideline: text },
    { requiredKeys: ['text', 'points', 'tags'] },
  );
const turn = (...roles) => fc.record({ role: fc.constantFrom(...roles), content: text });
const rubricCase = fc.record(
  {
    kind: fc.constant('rubric'),
    id: fc.oneof(fc.constant('same'), text),
    conversation: fc
      .tuple(fc.array(turn('system', 'user', 'assistant'), { maxLength: 2 }), turn('user'))
      .map((turns) => turns.flat()),
    tags,
    criteria: fc
      .tuple(
        fc.array(criterion(fc.integer({ min: -100, max: 100 }).map((n) => n / 10)), { maxLength: 2 }),
        criterion(fc.integer({ min: 1, max: 10 })),
      )
      .map((all) => all.flat()),
    physicianAnswer: text,
  },
  { requiredKeys: ['kind', 'id', 'conversation', 'tags', 'criteria'] },
);

test.each([
  ['HealthBench JSONL', writeHealthBench],
  ['xlsx', (cases) => writeWorkbook([caseTable(cases)])],
])('export as %s, then import, gives the same cases', (_, write) =>
  fc.assert(
    fc.asyncProperty(fc.array(rubricCase, { minLength: 1, maxLength: 4 }), async (cases) => {
      const result = await read(await write(cases));
      expect(errorsOf(result)).toEqual([]);
      expect(result.cases).toEqual(cases);
    }),
    { seed: 3, numRuns: 200 },
  ),
);

test('any text gives cases or a cause, never a crash', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('', 'case,conversation,criterion,points\n', '{"prompt":'),
      fc.array(fc.oneof(text, fc.json())),
      async (start, rest) => {
        const { cases, problems, questions } = await read(start + rest.join(','));
        expect(cases.length + problems.length + (questions?.length ?? 0)).toBeGreaterThan(0);
      },
    ),
    { seed: 3, numRuns: 300 },
  ));

test('a cell that starts with = stays text', async () => {
  const table = { name: 'S', columns: [{ header: 'a' }, { header: 'b' }], rows: [['=1+1\nx', -9]] };
  expect(await writeCsv(table).text()).toContain(`"'=1+1\nx",-9`);
  const parts = unzipSync(new Uint8Array(await (await writeWorkbook([table])).arrayBuffer()));
  expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
  expect(strFromU8(parts['xl/sharedStrings.xml'])).toContain('=1+1');
});

test('the template imports as it is', async () => {
  const { cases, problems } = await read(await writeWorkbook(templateTables()));
  expect(problems).toEqual([]);
  expect(cases.map(({ conversation, criteria }) => [conversation.length, criteria.length])).toEqual([
    [1, 3],
    [3, 2],
  ]);
});
