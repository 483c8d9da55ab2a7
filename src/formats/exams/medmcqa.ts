import type { Format, Question } from '../../domain/format';
import { count } from '../../domain/words';
import { collect } from '../collect';
import { Invalid, isBlank } from '../values';
import { baseOf, choiceOf, hasFields, indexKey, optionsOf } from './parts';

const BASE: Question = {
  id: 'cop-base',
  text: 'The column “cop” holds neither 0 nor 4, so it could be counted in two ways. Which number means option A?',
  options: [
    { value: '1', label: '1, as in the publisher’s files' },
    { value: '0', label: '0, as on Hugging Face' },
  ],
};

const isUnlabelled = (cop: unknown): boolean => isBlank(cop) || Number(cop) === -1;

export const medMcqa: Format = {
  id: 'medmcqa',
  name: 'MedMCQA',
  recognises: (source) => hasFields(source, 'question', 'opa', 'opb', 'opc', 'opd'),
  async read(source, { replies }) {
    const keys = new Set<string>();
    let unlabelled = 0;
    for await (const { value } of source.entries()) {
      if (isUnlabelled(value.cop)) unlabelled++;
      else keys.add(String(value.cop).trim());
    }
    if (keys.size === 0)
      throw new Invalid(
        'No question here has an answer, as in MedMCQA’s test split. Use the dev (validation) split.',
      );
    if (keys.has('0') && keys.has('4'))
      throw new Invalid(
        'The column “cop” holds both 0 and 4, so this file mixes two ways of counting options.',
      );
    const base = keys.has('0') ? '0' : keys.has('4') ? '1' : replies[BASE.id];
    if (!base && [...keys].some(Number)) return { cases: [], problems: [], questions: [BASE] };

    async function* entries() {
      for await (const entry of source.entries()) if (!isUnlabelled(entry.value.cop)) yield entry;
    }
    const read = await collect({ ...source, entries }, (row, position) => {
      const options = optionsOf([row.opa, row.opb, row.opc, row.opd]);
      const tags = { subject: row.subject_name };
      return choiceOf(
        baseOf(row.id, position, row.question, tags),
        options,
        indexKey(row.cop, options, Number(base)),
      );
    });
    if (unlabelled > 0)
      read.problems.push({
        level: 'warning',
        message: `Left out, for having no answer: ${count(unlabelled, 'question')}.`,
      });
    return read;
  },
};
