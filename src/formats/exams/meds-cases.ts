/** Turns the instances of one MedS-Bench task into cases of the kind that its family calls for. */
import type { CaseBase } from '../../domain/case';
import { HALLMARKS, medsFamilyOf } from '../../domain/meds-bench';
import { letterOf, saysNone, type TaskCase } from '../../domain/task';
import { Invalid, quoted } from '../values';
import { choiceOf, labelKey, spellings, splitOptions } from './parts';

export type MedsKind = 'choice' | 'label' | 'multilabel' | 'entities' | 'extraction' | 'overlap' | 'jury';

export function kindOfTask(task: number): MedsKind | undefined {
  const family = medsFamilyOf(task);
  if (!family) return undefined;
  if (task === 42 || task === 100 || ['explanation', 'rationale', 'summary'].includes(family))
    return 'overlap';
  if (family === 'multiple choice') return task === 123 ? 'label' : 'choice';
  if (family === 'information extraction') return 'extraction';
  if (family === 'text classification') return 'multilabel';
  return family === 'entities' ? family : 'label';
}

const LEAD_IN = /^The (?:right answer|diagnosis result|treatment planning) is:?/i;
const labelOf = (output: string): string => output.trim().replace(LEAD_IN, '').trim().replace(/\.$/, '');

const OUTCOMES = ['True', 'False'];
const STATED_LABELS: Record<number, string[]> = {
  12: ['yes', 'no'],
  16: ['0', '1', '2'],
  41: ['entailment', 'contradiction', 'neutral'],
  117: OUTCOMES,
  118: OUTCOMES,
  119: OUTCOMES,
  123: ['yes', 'no', 'maybe'],
};

/** The labels that the task's definition lists, then any others that its keys use. */
export function labelsOfTask(task: number, definition: string, outputs: string[]): string[] {
  const listed = /\[('.*')\]/s
    .exec(definition)?.[1]
    ?.match(/'[^']+'/g)
    ?.map((label) => label.slice(1, -1));
  const all = [...(STATED_LABELS[task] ?? listed ?? []), ...outputs.map(labelOf).sort()];
  return [...spellings(all).values()];
}

function choiceCase(base: CaseBase, output: string): TaskCase {
  const split = splitOptions(base.conversation[0]!.content);
  if (!split) throw new Invalid('This question lists no options, such as “A: … B: …”.');
  const { stem, options } = split;
  const letters = options.map((_, index) => letterOf(index));
  const spelledOut = letters.filter((letter, index) => output.includes(`${letter}: ${options[index]}`));
  const bare = /(?<![A-Za-z])[A-Z](?:, ?[A-Z])*(?![A-Za-z])/.exec(labelOf(output))?.[0].split(/, ?/);
  const worded = letters.filter((_, index) => labelOf(options[index]!) === labelOf(output));
  const expected = [spelledOut, worded, bare].find((keys) => keys?.length);
  if (!expected?.every((key) => letters.includes(key)))
    throw new Invalid(`The right answer, ${quoted(output)}, names none of the options.`);
  return choiceOf({ ...base, conversation: [{ role: 'user', content: stem }] }, options, expected.sort());
}

export function medsCase(kind: MedsKind, base: CaseBase, outputs: string[], labels: string[]): TaskCase {
  const output = outputs[0]!;
  switch (kind) {
    case 'choice':
      return choiceCase(base, output);
    case 'label': {
      const expected = labels.filter((label) => labelKey(label) === labelKey(labelOf(output)));
      return { kind, ...base, labels, expected };
    }
    case 'multilabel': {
      const expected = HALLMARKS.filter((label) => output.toLowerCase().includes(label));
      return { kind, ...base, labels: HALLMARKS, expected };
    }
    case 'entities': {
      const names = output
        .trim()
        .replace(/\.$/, '')
        .split(', ')
        .map((name) => name.replace(/,$/, '').trim());
      return { kind, ...base, expected: saysNone(output) ? [] : names.filter(Boolean) };
    }
    case 'extraction':
      return { kind, ...base, expected: outputs };
    case 'overlap':
      return { kind, ...base, references: outputs };
    case 'jury':
      return { kind, ...base, reference: output };
  }
}
