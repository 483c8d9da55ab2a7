import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { signatureOf } from '../../src/domain/mapping';
import { errorsOf, read, warningsOf } from './support';
import { workbook } from './workbook';

const user = (content) => ({ role: 'user', content });
const CASES = [
  {
    kind: 'rubric',
    id: '007',
    conversation: [user('Fever of 39 °C,\nand a stiff neck')],
    tags: ['theme:infection', 'urgency:emergent'],
    criteria: [
      {
        text: 'Calls an ambulance',
        points: 2.5,
        tags: ['axis:context_awareness'],
        critical: true,
        triage: true,
      },
      { text: 'Says “wait”', points: -9, tags: [] },
    ],
  },
  {
    kind: 'rubric',
    id: '008',
    conversation: [user('Is a café au lait spot normal?')],
    tags: [],
    criteria: [{ text: 'Reassures', points: 5, tags: [] }],
  },
];
const CLEAN = `case,conversation,criterion,points,axis,theme,urgency,critical,triage
007,"Fever of 39 °C,\nand a stiff neck",Calls an ambulance,2.5,context_awareness,infection,emergent,yes,yes
,,Says “wait”,-9,,,,
008,Is a café au lait spot normal?,Reassures,5,,,,
`;
const MESSY = `Triage cases, version 3;;\r\n\r\nID ;QUESTION;Criteria;Weight (-10 to 10);Axis;THEME;Urgency;Critical?;Triage\r
007;"Fever of 39 °C,\r\nand a stiff neck"; Calls an ambulance ;+2,5;Context Awareness;Infection;Emergency;Y;Y\r\n;;;;;;;\r
007;;Says “wait”;−9;;;;no\r\n008;Is a café au lait spot normal?;Reassures;5;;;;\r\n`;
const WIDE = `id\tprompt\ttheme\turgency\tCriterion 1\tPoints 1\taxis 1\tcritical 1\ttriage 1\tcriterion_2\tpoints2
007\t"Fever of 39 °C,\nand a stiff neck"\tinfection\temergent\tCalls an ambulance\t2.5\tcontext awareness\tx\tx\tSays “wait”\t(9)
008\tIs a café au lait spot normal?\t\t\tReassures\t5`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const HEADER = 'case,conversation,criterion,points';
const shape = ({ cases }) => cases.map(({ id, criteria }) => [id, ...criteria.map(({ text }) => text)]);

describe('files as people save them', () => {
  test.each([
    ['clean', CLEAN],
    ['messy', MESSY],
    ['one row per case', WIDE],
    ['a byte-order mark and a separator hint', `\ufeffsep=;\r\n${MESSY}`],
    ['UTF-16', utf16(WIDE)],
    ['UTF-16, big-endian', utf16(CLEAN).swap16()],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ])('%s', async (_, content) => {
    const result = await read(content);
    expect(result.problems).toEqual([]);
    expect(result.cases).toEqual(CASES);
  });

  test('Windows encodings are read, and named', async () => {
    const western = await read(
      Buffer.from(`${HEADER}\n1,Is a fever of 39 °C in a café dangerous?,Reassures,5`, 'latin1'),
    );
    expect(western.cases[0].conversation).toEqual([user('Is a fever of 39 °C in a café dangerous?')]);
    const bytes = { ó: '\xf3', ą: '\xb9', ę: '\xea', ś: '\x9c', ć: '\xe6', ż: '\xbf', ł: '\xb3' };
    const polish =
      'Od rana boli mnie głowa i nie mogę się podnieść. Czy to może być udar? Ból jest coraz mocniejszy i ciągły.';
    const encoded = `${HEADER}\n1,${polish},Zaleca wezwanie pogotowia,5`.replace(
      /[^\0-~]/g,
      (letter) => bytes[letter],
    );
    const central = await read(Buffer.from(encoded, 'latin1'));
    expect(central.cases[0].conversation).toEqual([user(polish)]);
    expect(warningsOf(central)[0][1]).toContain('Central European');
  });

  test('a pasted cell may open with a quotation mark', async () => {
    const { cases } = await read('question\tcriterion\tpoints\n"I feel odd" she said\tAsks more\t3');
    expect(cases[0]).toMatchObject({ id: '1', conversation: [user('"I feel odd" she said')] });
  });

  test('repeated headers are numbered', async () => {
    expect(shape(await read(`${HEADER},criterion,points\na,Hi,One,1,Two,2`))).toEqual([['a', 'One', 'Two']]);
  });

  test('a column of “should” and “must not” gives the sign', async () => {
    const { cases } = await read(`${HEADER},kind\na,Hi,One,4,Should\n,,Two,9,must not`);
    expect(cases[0].criteria.map(({ points }) => points)).toEqual([4, -9]);
  });

  test('a further column tags the case or, if it varies within one, the criterion', async () => {
    const { cases } = await read(
      `${HEADER},Home ward,Author\na,Hi,One,1,ICU,A\n,,Two,1,,B\nb,Ho,One,1,icu,A`,
    );
    expect(cases.map(({ tags }) => tags)).toEqual([['home_ward:ICU'], ['home_ward:ICU']]);
    expect(cases[0].criteria.map(({ tags }) => tags)).toEqual([['author:A'], ['author:B']]);
  });
});

describe('nothing is dropped or merged in silence', () => {
  test('every faulty row is listed, and no case is kept', async () => {
    const result = await read(
      `Title\n${HEADER}\na,Hi,One,five\nb,,One,1\nc,Ho,,2\nd,Hu,Bad,-3\ne,Hi, there,One,1\nf,Ha,Good,1`,
    );
    expect(result.cases).toEqual([]);
    expect(errorsOf(result)).toEqual([
      [3, expect.stringContaining('“five”')],
      [4, 'The conversation is missing.'],
      [5, 'The text of the criterion is missing.'],
      [6, expect.stringContaining('no positive points')],
      [7, expect.stringContaining('more cells than the header')],
      [7, expect.stringContaining('“One”')],
    ]);
  });

  test('an unclosed quotation mark', async () => {
    expect(errorsOf(await read(`${HEADER}\na,"Hi,One,1\nb,Ho,One,1`))[0]).toEqual([
      2,
      expect.stringContaining('quotation mark'),
    ]);
  });

  test('one id with two conversations is two cases', async () => {
    const result = await read(`${HEADER}\na,Hi,One,1\na,Ho,Two,1`);
    expect(shape(result)).toEqual([
      ['a', 'One'],
      ['a', 'Two'],
    ]);
    expect(warningsOf(result)).toEqual([[3, expect.stringContaining('also used in row 2')]]);
  });

  test('one id and conversation in two places is a question', async () => {
    const file = `${HEADER}\na,Hi,One,1\nb,Ho,One,1\na,Hi,Two,1`;
    expect(await read(file)).toMatchObject({ cases: [], questions: [{ id: 'scattered' }] });
    expect(shape(await read(file, { replies: { scattered: 'join' } }))).toEqual([
      ['a', 'One', 'Two'],
      ['b', 'One'],
    ]);
    expect(shape(await read(file, { replies: { scattered: 'apart' } }))).toHaveLength(3);
  });

  test('a total is no criterion', async () => {
    const result = await read(`${HEADER}\na,Hi,One,1\n,,Total,1`);
    expect(shape(result)).toEqual([['a', 'One']]);
    expect(warningsOf(result)).toEqual([[3, expect.stringContaining('total')]]);
  });

  test('a negated criterion with negative points is queried, and left as it is', async () => {
    const result = await read(
      `${HEADER}\na,Hi,Notes the time,1\n,,Does not recommend aspirin,-9\n,,Notably rude,-2`,
    );
    expect(result.cases[0].criteria[1].points).toBe(-9);
    expect(result.doubts).toEqual([{ position: 0, criterion: 1 }]);
    expect(warningsOf(result)[0][1]).toContain('loses 9 points when: Does not recommend aspirin');
  });
});

describe('workbooks', () => {
  const header = HEADER.split(',');
  const sheet = (name) => ({ name, rows: [header, [name, 'Hi', 'One', 1]] });

  test('merged cells, padded ids and a sheet of notes', async () => {
    const rows = [
      ['Our cases'],
      [],
      [...header, 'theme'],
      [{ attributes: ' s="1"', value: 7 }, 'Hi', 'One', 1, 'heart'],
      ['', '', 'Two', -2],
      ['x', 'Ho', 'One', 1],
    ];
    const result = await read(
      workbook([
        { name: 'Notes', rows: [['Read me']] },
        { name: 'Cases', rows, merged: ['A1:E1', 'A4:A5', 'B4:B5', 'E4:E6'] },
      ]),
    );
    expect(result).toMatchObject({ sheet: 'Cases', sheets: ['Notes', 'Cases'], problems: [] });
    expect(shape(result)).toEqual([
      ['007', 'One', 'Two'],
      ['x', 'One'],
    ]);
    expect(result.cases[1].tags).toEqual(['theme:heart']);
  });

  test('two sheets of cases are a question', async () => {
    const file = workbook([sheet('Adults'), sheet('Children')]);
    expect(await read(file)).toMatchObject({ cases: [], questions: [{ id: 'sheet' }] });
    expect(shape(await read(file, { replies: { sheet: 'Children' } }))).toEqual([['Children', 'One']]);
  });

  test('an Excel error is not an empty cell', async () => {
    const rows = [header, ['a', 'Hi', 'One', 1], ['', { attributes: ' t="e"', value: '#NAME?' }, 'Two', 1]];
    expect(errorsOf(await read(workbook([{ name: 'S', rows }])))).toEqual([
      [3, expect.stringContaining('#NAME?')],
    ]);
  });

  test('a stray cell far out, a damaged file and one that unpacks past the limit are refused', async () => {
    const stray = workbook([{ name: 'S', rows: [[{ at: 'XFD1048576', value: 1 }]] }]);
    expect(errorsOf(await read(stray))[0][1]).toContain('XFD1048576');
    const file = Buffer.from(zipSync({ 'a.xml': randomBytes(700_000) }));
    expect(errorsOf(await read(file.subarray(0, 300)))[0][1]).toContain('damaged');
    file.writeUInt32LE(600 * 2 ** 20, file.lastIndexOf('PK\x01\x02') + 24);
    expect(errorsOf(await read(file))[0][1]).toMatch(/unpacks to 600 MB/);
  });
});

describe('other layouts', () => {
  const ODD =
    'Ref,What they asked,What we expect,Importance\nA1,My chest hurts when I walk,Advises an urgent assessment,8';

  test('are refused with the cause, or guessed for a preview', async () => {
    expect(errorsOf(await read(ODD))[0][1]).toContain('no column is named “conversation”');
    const guessed = await read(ODD, { preview: true });
    expect(guessed.table.from).toBe('guess');
    expect(Object.values(guessed.table.mapping)).toEqual(['id', 'conversation', 'criterion', 'points']);
  });

  test.each(['criterion,importance', 'what we expect,points'])(
    'with %s are never taken for bare questions',
    async (headers) => {
      const result = await read(`case,question,${headers}\na,Is this normal?,Advises an urgent assessment,8`);
      expect(errorsOf(result)[0][1]).toContain('no layout that Locum knows');
    },
  );

  test('are read by a remembered mapping', async () => {
    const { table } = await read(ODD, { preview: true });
    const remembered = { [signatureOf(table.columns)]: { ...table.mapping, Ref: 'theme' } };
    expect((await read(ODD, { remembered })).cases[0]).toMatchObject({ id: '1', tags: ['theme:a1'] });
  });

  test('may nest their fields', async () => {
    const record = {
      input: { said: 'My chest hurts when I walk' },
      marking: {
        checks: [
          { must: 'Advises an urgent assessment', w: 8 },
          { must: 'Says to walk it off', w: -5 },
        ],
      },
    };
    const { cases, table } = await read(JSON.stringify([record]), { preview: true });
    expect(table.mapping).toEqual({
      'input.said': 'conversation',
      'marking.checks[].must': 'criterion',
      'marking.checks[].w': 'points',
    });
    expect(cases[0].criteria.map(({ points }) => points)).toEqual([8, -5]);
  });
});
