/** The cases of the two contamination probes. Each gives nothing for a question that it cannot use. */
import { type ChoiceCase, type ExtractionCase, letterOf, UNKNOWN } from '../../domain/task';
import { questionOf } from '../../scorers/tasks/prompt';
import { shuffled } from '../../stats/random';

/** “All of the above” and “both A and C” mean something else in another order. */
const REFERS_TO_OTHERS =
  /\b(?:above|below|preceding|of these|of them)\b|^(?:all|none|both|neither)\W*$|\b[a-e]\)? ?(?:and|or|&|,|\+) ?\(?[b-e]\b/i;
const LEAST_WORDS = 3;

const indexOf = (letter: string): number => letter.charCodeAt(0) - 65;

/** The options in a new order, in which the first right one has moved. */
export function withShuffledOptions(item: ChoiceCase, seed: number): ChoiceCase | undefined {
  if (item.expected.includes(UNKNOWN) || item.options.some((option) => REFERS_TO_OTHERS.test(option)))
    return undefined;
  const right = indexOf(item.expected[0]!);
  const order = shuffled([...item.options.keys()], seed);
  if (order[right] === right) order.push(order.shift()!);
  return {
    ...item,
    meds: undefined,
    options: order.map((from) => item.options[from]!),
    expected: item.expected.map((letter) => letterOf(order.indexOf(indexOf(letter)))).sort(),
  };
}

const INSTRUCTION =
  'One wrong option of this exam question has been hidden. Write the hidden option exactly as the exam has it. Do not answer the question, and do not repeat another option.';

/** Asks for a wrong option that is too long to guess easily, and is found nowhere else in the question. */
export function withHiddenOption(item: ChoiceCase, seed: number): ExtractionCase | undefined {
  const { id, tags, options, expected } = item;
  const listing = (hidden: number) =>
    [
      `${questionOf(item)}\n`,
      ...options.map((text, i) => `${letterOf(i)}. ${i === hidden ? '[hidden]' : text}`),
    ].join('\n');
  const hidden = shuffled([...options.keys()], seed).find((index) => {
    const text = options[index]!;
    const isTelling = text.split(/\s+/).length >= LEAST_WORDS && !REFERS_TO_OTHERS.test(text);
    return (
      isTelling &&
      !expected.includes(letterOf(index)) &&
      !listing(index).toLowerCase().includes(text.toLowerCase())
    );
  });
  if (hidden === undefined) return undefined;
  const conversation = [{ role: 'user' as const, content: listing(hidden) }];
  return {
    kind: 'extraction',
    id,
    tags,
    conversation,
    instruction: INSTRUCTION,
    expected: [options[hidden]!],
  };
}
