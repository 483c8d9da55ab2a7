import type { CaseKind } from '../../../domain/case';
import type { Estimate, Mark } from '../../../domain/scorer';
import { count, number } from '../../../domain/words';
import type { TaskSection } from '../../../presentation/task-results';
import { differs, figure } from './shared';

const RULES: Partial<Record<CaseKind, string>> = {
  choice:
    'The script takes the first letter of the reply, and only a to d, so it misreads most replies that give reasons.',
  label:
    'The script looks for the right label anywhere in the reply (for a fact check, in its first line), even beside another label or after “not”.',
  multilabel:
    'The script looks for each label anywhere in the reply, and averages over all ten, even those that never occur.',
  entities:
    'The script drops the last character of the key and of the reply, splits at commas, and knows only one spelling of “nothing found”.',
  extraction:
    'The script looks for the first reference anywhere in the reply, so it finds “5 mg” in “15 mg”.',
  overlap:
    'The script’s ROUGE-L keeps letter case and commas, and counts each word once. Locum can only approximate its BLEU-1, and for Chinese and Japanese its ROUGE-L too, because the script splits words with NLTK, jieba and janome.',
};

export function publishedRule(marks: Mark[], published: Estimate, bleu?: Estimate): TaskSection {
  const { kind } = marks[0]!;
  const different = marks.filter(differs).length;
  const scores = bleu
    ? `a ROUGE-L of ${figure(published)} and a BLEU-1 of about ${figure(bleu)}`
    : figure(published);
  return {
    title: 'By MedS-Bench’s published rule',
    says: `The published script’s rule gives ${scores}, averaged over tasks. It differs from Locum’s reading${bleu ? ' by over ten points' : ''} on ${number(different)} of ${count(marks.length, 'answer')}.`,
    hint: `Use this figure only to compare with the paper. ${RULES[kind]}`,
    lists: different > 0 ? [{ label: 'Answers on which the two differ', selection: 'differs' }] : [],
  };
}
