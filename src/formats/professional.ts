import type { Format } from '../domain/format';
import { collect } from './collect';
import { fromHealthBench } from './healthbench';
import { isRecord, list, optionalText, record } from './values';

const TAG_FIELDS = ['use_case', 'type', 'difficulty', 'specialty'];

export const healthBenchProfessional: Format = {
  id: 'healthbench-professional',
  name: 'HealthBench Professional',
  recognises: ({ sample }) =>
    sample.some(({ value }) => isRecord(value.conversation) && Array.isArray(value.rubric_items)),
  read: (source) =>
    collect(source, (value, position) =>
      fromHealthBench(
        {
          id: value.id,
          prompt: value.conversation,
          rubrics: list(value.rubric_items, '“rubric_items”').map((item, index) => {
            const fields = record(item, `Criterion ${index + 1}`);
            return { ...fields, criterion: fields.criterion_text ?? fields.criterion };
          }),
          example_tags: TAG_FIELDS.flatMap((field) => {
            const tag = optionalText(value[field], `“${field}”`);
            return tag ? `${field}:${tag}` : [];
          }),
          ideal_completions_data: { ideal_completion: value.physician_response },
        },
        position,
      ),
    ),
};
