import type { Case } from '../../domain/case';
import type { Format, Imported, Problem, Question, ReadContext } from '../../domain/format';
import { medsFamilyOf } from '../../domain/meds-bench';
import { blankAttempt } from '../../domain/run';
import { type Example, KINDS } from '../../domain/task';
import { grouped } from '../../stats/grouped';
import { noting } from '../collect';
import { Invalid, isRecord, list, optionalText, quoted, record, text } from '../values';
import { kindOfTask, labelsOfTask, medsCase, type MedsKind } from './meds-cases';
import { baseOf, byWords, evenOut, hasColumns } from './parts';

interface Instance {
  at: number;
  /** 0 where the file does not say. */
  task: number;
  id?: unknown;
  definition: string;
  input: string;
  outputs: string[];
}

const OFFERED: MedsKind[] = ['choice', 'label', 'entities', 'extraction', 'overlap', 'jury'];
const SHOWN_EXAMPLES = 3;

const askKind = (task: number): Question => ({
  id: `kind-${task}`,
  text: task
    ? `Task ${task} is not one of MedS-Bench’s. How should its answers be scored?`
    : 'The file’s name does not start with a task’s number, such as “task125”, so the published rule is unknown. How should its answers be scored?',
  options: OFFERED.map((value) => ({ value, label: KINDS[value].name })),
});

const taskIn = (name: string): number => Number(/(?:^|task[ _-]?)(\d+)(?!\d)/i.exec(name)?.[1] ?? 0);
const textsOf = (value: unknown, what: string): string[] =>
  (Array.isArray(value) && value.length > 0 ? value : [value]).map((each) => text(each, what));

/** The cases, in the order of the instances. */
function casesOf(
  instances: Instance[],
  problems: Problem[],
  { replies }: ReadContext,
  examples: Example[] = [],
): Imported {
  const questions: Question[] = [];
  const made = new Map<Instance, Case>();
  const positions = new Map(instances.map((instance, position) => [instance, position]));
  for (const [task, own] of grouped(instances, (instance) => instance.task)) {
    const kind = kindOfTask(task) ?? OFFERED.find((offered) => offered === replies[askKind(task).id]);
    if (!kind) {
      questions.push(askKind(task));
      continue;
    }
    const keys = own.map(({ outputs }) => outputs[0]!);
    const labels = kind === 'label' ? labelsOfTask(task, own[0]!.definition, keys) : [];
    const family = medsFamilyOf(task);
    for (const instance of own) {
      const { at, id, input, outputs, definition } = instance;
      noting(problems, at, () => {
        const base = baseOf(id, positions.get(instance)!, input, {
          task: task ? `task${task}` : null,
          family,
        });
        made.set(instance, {
          ...medsCase(kind, base, outputs, labels),
          ...(definition && { instruction: definition }),
          ...(examples.length > 0 && { examples }),
          ...(family && { meds: { task, truth: outputs[0]! } }),
        });
      });
    }
    evenOut(own.flatMap((instance) => made.get(instance) ?? []));
  }
  return { cases: instances.flatMap((instance) => made.get(instance) ?? []), problems, questions };
}

export const medsTask: Format = {
  id: 'meds-bench',
  name: 'MedS-Bench task',
  recognises: ({ document }) => isRecord(document) && 'Definition' in document && 'Instances' in document,
  async read({ document, name }, context) {
    const file = record(document, 'The task');
    const definition = textsOf(file.Definition, 'The definition')[0]!.trim();
    const problems: Problem[] = [];
    const pairOf = (value: unknown) => {
      const { id, input, output } = record(value, 'The instance');
      return { id, input: text(input, 'The input').trim(), outputs: textsOf(output, 'The output') };
    };
    const instances = list(file.Instances, '“Instances”').flatMap(
      (value, index) =>
        noting(problems, index + 1, () => ({
          at: index + 1,
          task: taskIn(name),
          definition,
          ...pairOf(value),
        })) ?? [],
    );
    if (instances.length + problems.length === 0) throw new Invalid('This task has no instances.');
    const scored = new Set(instances.map(({ input }) => input));
    const examples = list(file['Positive Examples'], '“Positive Examples”')
      .flatMap((value) => noting([], undefined, () => pairOf(value)) ?? [])
      .filter(({ input }) => !scored.has(input))
      .map(({ input, outputs }) => ({ input, output: outputs[0]! }));
    return casesOf(instances, problems, context, examples.slice(0, SHOWN_EXAMPLES));
  },
};

const CHAT_TEMPLATES = [
  /system<\|end_header_id\|>(.*?)<\|eot_id\|>.*?user<\|end_header_id\|>(.*?)(?:<\|eot_id\|>|$)/s,
  /<\|im_start\|>system(.*?)<\|im_end\|>.*?<\|im_start\|>user(.*?)(?:<\|im_end\|>|$)/s,
];
const PYTHON_DICT = /^\{'system': ['"](.*?)['"], 'user': ['"](.*)['"]\}$/s;

/**
 * The definition and the question, out of the whole prompt that an output file records.
 * Its solved examples are dropped: the publisher draws them from the very cases being scored.
 */
function unwrapped(prompt: string): { definition: string; input: string } {
  const dict = PYTHON_DICT.exec(prompt)?.map((part) =>
    part.replaceAll('\\n', '\n').replaceAll('\\t', '\t').replaceAll("\\'", "'"),
  );
  const [, system = '', user = prompt] =
    dict ?? CHAT_TEMPLATES.map((template) => template.exec(prompt)).find(Boolean) ?? [];
  const [taught, fewShot] = system.split('Please learn from the few-shot cases');
  return {
    definition: (fewShot === undefined ? system : taught!.split('\n\n\n').at(-1)!).trim(),
    input: user.trim().replace(/^Input:\n(.*)\nOutput:$/s, '$1'),
  };
}

export const medsOutputs: Format = {
  id: 'meds-bench-outputs',
  name: 'MedS-Bench outputs',
  recognises: (source) => hasColumns(source, 'task id', 'input', 'gt', 'output'),
  async read(source, context) {
    const problems: Problem[] = [];
    const rows: (Instance & { reply: string })[] = [];
    for await (const { at, value: typed } of source.entries()) {
      const value = byWords(typed);
      noting(problems, at, () => {
        const task = taskIn(text(value['task id'], 'The task’s id'));
        if (!task)
          throw new Invalid(`The task’s id should be like “task125”, but is ${quoted(value['task id'])}.`);
        const outputs = textsOf(value.gt, 'The right answer (GT)');
        const reply = optionalText(value.output, 'The output') ?? '';
        rows.push({ at, task, ...unwrapped(text(value.input, 'The input')), outputs, reply });
      });
    }
    const attempts = rows.map(({ reply }, position) => ({
      ...blankAttempt(position, 0),
      answer: { text: reply, finish: 'complete' as const },
    }));
    const label = source.name.replace(/\.\w+$/, '').replace(/^eval_results_.*_oriINS_/, '');
    return { ...casesOf(rows, problems, context), runs: [{ label, attempts }] };
  },
};
