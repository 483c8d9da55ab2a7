import type { Format, Source } from '../../domain/format';
import type { LabelCase } from '../../domain/task';
import { collect } from '../collect';
import { Invalid, isRecord, list, quoted, text } from '../values';
import { baseOf, hasFields, paragraphs, unpacked } from './parts';

const LABELS = ['yes', 'no', 'maybe'];
const INSTRUCTION = 'Read the abstract, then answer the research question.';
const LABELLED_ITEMS = 1000;

const NOT_THE_TEST_SPLIT =
  'These are all 1,000 labelled items, not the 500-item test split that published scores use. For that, import this file together with the publisher’s test_ground_truth.json.';

const keyed = ({ document }: Source): [string, unknown][] =>
  isRecord(document) ? Object.entries(document) : [];

const isAnswerList = (source: Source): boolean =>
  keyed(source).length > 0 &&
  keyed(source).every(([id, value]) => /^\d+$/.test(id) && LABELS.includes(value as string));

const isByPmid = (source: Source): boolean => {
  const first = keyed(source)[0]?.[1];
  return isRecord(first) && 'QUESTION' in first && 'CONTEXTS' in first;
};

/** The conclusion, `LONG_ANSWER`, gives the answer away and is never read. */
function pubMedCase(row: Record<string, unknown>, position: number): LabelCase {
  const data = isRecord(row.data) ? row.data : {};
  const context = unpacked(row.CONTEXTS ?? row.context ?? data.Context);
  const passages =
    typeof context === 'string'
      ? [context]
      : list(isRecord(context) ? context.contexts : context, 'The abstract');
  const question = text(row.QUESTION ?? row.question ?? data.Question, 'The question');
  const decision = text(row.final_decision ?? data['Correct Answer'], 'The final decision')
    .trim()
    .toLowerCase();
  if (!LABELS.includes(decision))
    throw new Invalid(`The final decision should be yes, no or maybe, but is ${quoted(decision)}.`);
  const content = paragraphs(
    `Question: ${question}`,
    `Abstract: ${text(passages.join('\n'), 'The abstract')}`,
  );
  const base = baseOf(row.pubid ?? row.id, position, content);
  return { kind: 'label', ...base, instruction: INSTRUCTION, labels: LABELS, expected: [decision] };
}

export const pubMedQa: Format = {
  id: 'pubmedqa',
  name: 'PubMedQA',
  recognises: (source) =>
    isByPmid(source) ||
    isAnswerList(source) ||
    hasFields(source, 'question', 'context', 'final_decision') ||
    hasFields(source, 'QUESTION', 'CONTEXTS') ||
    source.sample.some(
      ({ value: { data } }) => isRecord(data) && 'Correct Answer' in data && 'Context' in data,
    ),
  async read(source, { companions }) {
    if (isAnswerList(source)) {
      if (companions.some((other) => pubMedQa.recognises(other) && !isAnswerList(other)))
        return { cases: [], problems: [] };
      throw new Invalid(
        'This lists PubMedQA’s test answers, but no questions. Import it together with ori_pqal.json.',
      );
    }
    async function* entries() {
      for (const [index, [pubid, item]] of keyed(source).entries())
        yield { at: index + 1, value: { ...(item as object), pubid } };
    }
    const { cases, problems } = await collect(isByPmid(source) ? { ...source, entries } : source, pubMedCase);
    const testList = companions.find(isAnswerList);
    if (testList) {
      const wanted = new Set(keyed(testList).map(([id]) => id));
      const kept = cases.filter(({ id }) => wanted.has(id));
      if (kept.length === 0) throw new Invalid(`None of these items has an id that ${testList.name} lists.`);
      return { cases: kept, problems };
    }
    if (cases.length === LABELLED_ITEMS) problems.push({ level: 'warning', message: NOT_THE_TEST_SPLIT });
    return { cases, problems };
  },
};
