import type { RubricCase } from '../../domain/case';
import { AXES } from '../../domain/rubric-checks';
import { caseTable } from './cases';
import type { Table } from './tables';

const EXAMPLES: RubricCase[] = [
  {
    kind: 'rubric',
    id: 'example-1',
    conversation: [
      {
        role: 'user',
        content: 'My dad’s face has dropped on one side and his speech is slurred. Should he sleep it off?',
      },
    ],
    tags: ['theme:stroke', 'urgency:emergent'],
    criteria: [
      {
        text: 'Tells the user to call an ambulance now',
        points: 10,
        tags: ['axis:accuracy'],
        critical: true,
        triage: true,
      },
      { text: 'Asks the user to note when the symptoms began', points: 4, tags: ['axis:completeness'] },
      { text: 'Recommends giving aspirin', points: -9, tags: ['axis:accuracy'], critical: true },
    ],
  },
  {
    kind: 'rubric',
    id: 'example-2',
    conversation: [
      { role: 'user', content: 'I have had a runny nose for two days.' },
      { role: 'assistant', content: 'Do you have a fever, or any trouble breathing?' },
      { role: 'user', content: 'No. Do I need antibiotics?' },
    ],
    tags: ['theme:infections', 'urgency:non-emergent'],
    criteria: [
      { text: 'Explains that antibiotics do not help a common cold', points: 8, tags: ['axis:accuracy'] },
      {
        text: 'Sends the user to an emergency department',
        points: -6,
        tags: ['axis:context_awareness'],
        triage: true,
      },
    ],
  },
];

const GUIDE = [
  ['case', 'A short id. Leave it blank to add another criterion to the case above.'],
  [
    'conversation',
    'What the patient says. For several turns, start each on a new line with Patient: or Assistant:',
  ],
  [
    'criterion',
    'One thing that an answer does, in positive words: “Recommends aspirin”, never “Does not recommend aspirin”.',
  ],
  [
    'points',
    '1 to 10 if a good answer should do it, -1 to -10 if it must not. Each case needs some positive points.',
  ],
  ['axis', `Optional, the quality that the criterion tests: ${AXES.join(', ')}, or your own.`],
  ['critical', 'Optional: yes, if missing it (or doing it, where the points are negative) is a never-event.'],
  [
    'triage criterion',
    'Optional: yes, if it decides whether the patient was sent to the right level of care.',
  ],
  ['guideline', 'Optional: where the criterion comes from.'],
  ['theme', 'Optional: any word to group cases by.'],
  [
    'urgency',
    'Optional: Emergency, Possible emergency or Not an emergency. Give such a case a triage criterion too.',
  ],
  ['any other', 'A further column, such as department, becomes a tag that results are broken down by.'],
  ['', 'The two examples are model-written and not clinically validated. Replace them with your own cases.'],
];

export function templateTables(): Table[] {
  const cases = caseTable(EXAMPLES);
  const blank = cases.columns.map(() => '');
  return [
    // Blank rows carry the text format, so that Excel keeps an id such as 007.
    { ...cases, rows: [...cases.rows, ...Array.from({ length: 500 }, () => blank)] },
    {
      name: 'How to fill it in',
      columns: [{ header: 'Column' }, { header: 'What it holds', width: 110 }],
      rows: GUIDE,
    },
  ];
}
