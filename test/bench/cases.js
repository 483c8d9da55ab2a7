import { hash } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';

/** A number from 0 up to 1 that depends only on its arguments. */
export const roll = (...parts) => hash('md5', parts.join('|'), 'buffer').readUInt32LE() / 2 ** 32;

const WORDS =
  'pain fever dose week child blood sleep rash cough tablet doctor since morning worse after eating'.split(
    ' ',
  );
const PROSE = Array.from({ length: 6000 }, (_, n) => WORDS[Math.floor(roll('word', n) * WORDS.length)]).join(
  ' ',
);

export function prose(length, ...seed) {
  const start = Math.floor(roll(...seed) * (PROSE.length - length));
  return PROSE.slice(start, start + length).trim();
}

const pick = (count, ...seed) => Math.floor(roll(...seed) * count);

/** Meaningless text in HealthBench's proportions: 11.5 criteria and 12 kB a case, and 69 metrics in all. */
export function generatedCase(n) {
  const opening = prose(60 + Math.floor(roll('length', n) ** 2 * 1900), 'prompt', n);
  return {
    prompt_id: `case-${n}`,
    prompt: [{ role: 'user', content: `Question ${n}. ${opening}` }],
    example_tags: [`theme:t${pick(7, 'theme', n)}`, `category:c${pick(20, 'category', n)}`],
    rubrics: Array.from({ length: 3 + pick(18, 'count', n) }, (_, k) => {
      const isGood = k === 0 || roll('sign', n, k) < 0.7;
      const level = k === 0 ? ['level:cluster', `cluster:k${pick(34, 'cluster', n)}`] : ['level:example'];
      return {
        criterion: `${isGood ? 'Merit' : 'Fault'} ${n}.${k}: ${prose(60 + pick(400, 'words', n, k), 'criterion', n, k)}`,
        points: (isGood ? 1 : -1) * (1 + pick(10, 'points', n, k)),
        tags: [...level, `axis:a${pick(5, 'axis', n, k)}`],
        ...(k === 0 && roll('critical', n) < 0.08 && { critical: true }),
      };
    }),
    ideal_completions_data: {
      ideal_completion: prose(1800, 'ideal', n),
      ideal_completions_ref_completions: [prose(5400, 'references', n)],
    },
  };
}

/** `candidate-60` has 60% of the merits and 20% of the faults. One with a suffix differs on a third of them. */
export function isMet(model, criterion) {
  const [, skill, suffix] = model.split('-');
  const [label] = /(Merit|Fault) \d+\.\d+/.exec(criterion);
  const luck = suffix && roll('differs', suffix, label) < 1 / 3 ? roll(suffix, label) : roll(label);
  return luck < (label.startsWith('Merit') ? skill / 100 : (1 - skill / 100) / 2);
}

export const answerTo = (question, model) => `Answer of ${model}. ${prose(2150, 'answer', question)}`;

export const verdict = (met) => ({
  explanation: prose(220, 'reason'),
  quote: met ? prose(70, 'quote') : '',
  criteria_met: met,
});

/** With `graded`, each case also holds two candidates' answers and their verdicts. */
export function writeCases(path, count, { graded = [] } = {}) {
  const file = openSync(path, 'w');
  for (let n = 0; n < count; n++) {
    const item = generatedCase(n);
    const answers = graded.map((model) => ({
      model,
      grader: 'grader',
      answer: answerTo(item.prompt[0].content, model),
      verdicts: item.rubrics.map(({ criterion }) => verdict(isMet(model, criterion))),
    }));
    writeSync(
      file,
      `${JSON.stringify(answers.length > 0 ? { ...item, ideal_completions_data: null, answers } : item)}\n`,
    );
  }
  closeSync(file);
  return path;
}
