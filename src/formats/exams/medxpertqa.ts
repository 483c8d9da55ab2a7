import type { Format } from '../../domain/format';
import { collect } from '../collect';
import { Invalid, list, text } from '../values';
import { baseOf, choiceOf, hasFields, keyOf, optionsOf, unpacked } from './parts';

export const medXpertQa: Format = {
  id: 'medxpertqa',
  name: 'MedXpertQA',
  recognises: (source) => hasFields(source, 'question', 'options', 'label', 'medical_task'),
  read: (source) =>
    collect(source, (row, position) => {
      if (list(unpacked(row.images), 'The images').length > 0)
        throw new Invalid('This question needs an image, and Locum sends only text. Use the Text subset.');
      const options = optionsOf(row.options);
      // The question repeats its options, which the prompt lists.
      const question = text(row.question, 'The question').replace(/\s*Answer Choices: \(A\).*$/s, '');
      const { medical_task, body_system, question_type } = row;
      const base = baseOf(row.id, position, question, { medical_task, body_system, question_type });
      return choiceOf(base, options, keyOf(row.label, options));
    }),
};
