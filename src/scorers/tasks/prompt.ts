import type { Turn } from '../../domain/case';
import type { Run } from '../../domain/run';
import { type Example, letterOf, type PromptStyle, quantityText, type TaskCase } from '../../domain/task';

export const DEFAULT_TEMPLATE = '{instruction}\n\n{examples}\n\n{question}\n\n{options}\n\n{format}';
const SLOT = /\{(instruction|examples|question|options|format)\}/g;

export const questionOf = ({ conversation }: TaskCase): string =>
  conversation.findLast((turn) => turn.role === 'user')?.content ?? '';

function optionsOf(item: TaskCase): string {
  if (item.kind === 'choice') return item.options.map((text, i) => `${letterOf(i)}. ${text}`).join('\n');
  if (item.kind !== 'label' && item.kind !== 'multilabel') return '';
  const instruction = item.instruction?.toLowerCase() ?? '';
  if (item.meds && item.labels.every((label) => instruction.includes(label.toLowerCase()))) return '';
  return `Possible answers:\n${item.labels.map((label) => `- ${label}`).join('\n')}`;
}

/** What the candidate must return; nothing for free text. */
function wanted(item: TaskCase): string | undefined {
  switch (item.kind) {
    case 'choice': {
      const letters = item.several
        ? 'the letter of every right option, separated by commas'
        : 'the letter of the best option';
      return item.unknown ? `${letters} (or "unknown" if it cannot be decided)` : letters;
    }
    case 'label':
      return 'exactly one of the possible answers';
    case 'multilabel':
      return 'every possible answer that applies, separated by semicolons (or "none")';
    case 'entities':
      return 'the items as the text words them, separated by semicolons (or "none")';
    case 'extraction':
      return 'the fact that is asked for, as the text words it';
    case 'number':
      if (item.form === 'date') return 'the date (as YYYY-MM-DD unless another format is asked for)';
      if (item.form === 'weeks') return 'the number of weeks and days';
      return item.unit ? `one number, in ${item.unit}` : 'one number';
  }
}

/** The sentence that fills `{format}`. */
export function formatOf(item: TaskCase, style: PromptStyle['style']): string {
  const what = wanted(item);
  if (style === 'reasoned') {
    return what
      ? `Think it through step by step. Then end with a line that starts with "Answer:" and gives ${what}.`
      : 'Think it through step by step inside <think> and </think>. Then write your answer.';
  }
  // A MedS-Bench definition already says what to return, in words that its published script relies on.
  return what && !item.meds ? `Reply with ${what}, and nothing else.` : '';
}

function solutionOf(item: TaskCase): string | undefined {
  if (item.meds) return item.meds.truth;
  switch (item.kind) {
    case 'choice':
      return item.expected.join(', ');
    case 'label':
    case 'multilabel':
    case 'entities':
      return item.expected.join('; ') || 'none';
    case 'extraction':
      return item.expected[0];
    case 'number':
      return quantityText(item.form, item.expected);
    case 'overlap':
      return item.references[0];
    default:
      return item.reference;
  }
}

/** Cases are of one task if they share a kind and an instruction. */
export const taskKey = ({ kind, instruction = '' }: TaskCase): string => `${kind} ${instruction}`;

/** A case with its answer, to show before others; none if it has no answer. */
export function exampleOf(item: TaskCase): Example | undefined {
  const output = solutionOf(item);
  const options = item.kind === 'choice' ? `\n\n${optionsOf(item)}` : '';
  return output ? { input: questionOf(item) + options, output, task: taskKey(item) } : undefined;
}

function examplesOf(item: TaskCase, prompt: PromptStyle): string {
  const offered = (prompt.style === 'few-shot' && (prompt.examples ?? item.examples)) || [];
  const examples = offered.filter(({ task }) => !task || task === taskKey(item));
  if (examples.length === 0) return '';
  const solved = examples.map(({ input, output }, i) => `Example ${i + 1}\n${input}\n\nAnswer: ${output}`);
  return [...solved, 'Now answer this one.'].join('\n\n');
}

/** The conversation, with its last question set in the run's template. No slot holds the key. */
export function ask(item: TaskCase, { prompt = { style: 'direct' } }: Pick<Run, 'prompt'>): Turn[] {
  const slots: Record<string, string> = {
    instruction: item.instruction ?? '',
    examples: examplesOf(item, prompt),
    question: questionOf(item),
    options: optionsOf(item),
    format: formatOf(item, prompt.style),
  };
  // Empty slots go first and the rest in one pass, so that a case's own text is never rewritten.
  const content = (prompt.template ?? DEFAULT_TEMPLATE)
    .replace(SLOT, (slot, name: string) => (slots[name] ? slot : ''))
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .replace(SLOT, (_, name: string) => slots[name]!);
  const last = item.conversation.findLastIndex((turn) => turn.role === 'user');
  return item.conversation.map((turn, index) => (index === last ? { ...turn, content } : turn));
}
