import type { Format } from '../../domain/format';
import { collect } from '../collect';
import { text } from '../values';
import { baseOf, byWords, hasColumns, paragraphs } from './parts';
import { rangeOf } from './quantity';

/** `Relevant Entities` and `Ground Truth Explanation` give the answer away and are never read. */
export const medCalc: Format = {
  id: 'medcalc-bench',
  name: 'MedCalc-Bench',
  recognises: (source) => hasColumns(source, 'patient note', 'question', 'ground truth answer'),
  read: (source) =>
    collect(source, (value, position) => {
      const row = byWords(value);
      const question = paragraphs(
        text(row['patient note'], 'The patient note'),
        text(row.question, 'The question'),
      );
      const tags = { category: row.category, calculator: row['calculator name'] };
      const cells = { key: row['ground truth answer'], low: row['lower limit'], high: row['upper limit'] };
      return {
        kind: 'number',
        ...baseOf(row['row number'], position, question, tags),
        ...rangeOf({ ...cells, tolerance: undefined }, 'month-first'),
      };
    }),
};
