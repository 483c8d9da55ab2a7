import { isSafety, type RubricCase } from '../../domain/case';
import { withSystemPrompt } from '../../domain/model';
import { gradersOwn } from '../../domain/review/check';
import type { Attempt, Run, Verdict } from '../../domain/run';
import type { Answered, GraderCall, Judgement, Scorer } from '../../domain/scorer';
import { askOne, askSeveral, material } from './prompt';
import { askAsPublished, PUBLISHED } from './published';
import { scoreWithTags } from './score';
import { readVerdict, readVerdicts } from './verdict';

const audits = new WeakMap<number[], Set<number>>();

/** The run's order is random, so its first cases are a random sample. */
function isAudited({ positions, grading }: Run, position: number): boolean {
  if (!audits.has(positions)) audits.set(positions, new Set(positions.slice(0, grading.audited)));
  return audits.get(positions)!.has(position);
}

/** The criteria that share one call. Safety criteria never do. */
function quickIndexes({ criteria }: RubricCase, run: Run): number[] {
  if (run.grading.mode !== 'quick') return [];
  const indexes = [...criteria.keys()].filter((index) => !isSafety(criteria[index]!));
  return indexes.length > 1 ? indexes : [];
}

/** The verdict that counts: one given alone, or else the quick one outside the audit, unless a ruling overturns it. */
export function verdictOn(index: number, attempt: Attempt, run: Run): Verdict | undefined {
  const quick = attempt.quickVerdicts?.[index];
  const own = attempt.verdicts[index] ?? (quick && !isAudited(run, attempt.position) ? quick : undefined);
  const ruling = attempt.rulings?.[index];
  return ruling && ruling.met !== own?.met ? { ...ruling, replaces: own } : own;
}

function calls(item: RubricCase, attempt: Answered, run: Run): GraderCall[] {
  const together = quickIndexes(item, run);
  const alone = [...item.criteria.keys()].filter(
    (index) => !attempt.verdicts[index] && (!together.includes(index) || isAudited(run, attempt.position)),
  );
  const lacksQuick = together.length > 0 && !attempt.quickVerdicts;
  if (alone.length === 0 && !lacksQuick) return [];

  const { text } = attempt.answer;
  const { template } = run.grading;
  const shared = material(item.conversation, text);
  // The publisher's grader sees the candidate's system turn too.
  const shows = run.grading.promptId === PUBLISHED.promptId && run.candidate;
  const asked = shows ? withSystemPrompt(item.conversation, shows) : item.conversation;
  const cacheKey = `${run.id}-${attempt.position}-${attempt.repeat}`;
  const single = (index: number): GraderCall => ({
    key: `criterion-${index}`,
    grader: 0,
    request: template
      ? askAsPublished(template, { ...item, conversation: asked }, text, item.criteria[index]!)
      : askOne(shared, item.criteria[index]!, cacheKey),
    accept(reply, into) {
      const verdict = readVerdict(reply, shared);
      if (verdict) into.verdicts[index] = verdict;
      return verdict !== undefined;
    },
  });
  const quick = (): GraderCall => ({
    key: 'quick',
    grader: 0,
    request: askSeveral(
      shared,
      together.map((index) => item.criteria[index]!),
    ),
    accept(reply, into) {
      const verdicts = readVerdicts(reply, shared, together.length);
      if (verdicts)
        into.quickVerdicts = Object.fromEntries(together.map((index, n) => [index, verdicts[n]!]));
      return verdicts !== undefined;
    },
  });
  return [...alone.map(single), ...(lacksQuick ? [quick()] : [])];
}

function judge(item: RubricCase, attempt: Answered, run: Run): Judgement {
  const verdicts = item.criteria.map((_, index) => verdictOn(index, attempt, run));
  const met = verdicts.map((verdict) => verdict?.met ?? null);
  const reviewed = verdicts.filter((verdict) => verdict?.reviewer).length;
  const found = {
    met,
    ...(reviewed > 0 && { reviewed, graderMet: verdicts.map((verdict) => gradersOwn(verdict)?.met ?? null) }),
  };
  const together = quickIndexes(item, run);
  const lacksQuick = together.length > 0 && !attempt.quickVerdicts;
  if (lacksQuick || !met.every((each) => each !== null)) return { ...found, score: null };

  // Where the grader is on trial, a case scores the share of the physicians who agree with it.
  const labels = item.judged?.labels;
  if (labels)
    return { met, labels, score: labels.filter((label) => label.met === met[0]).length / labels.length };
  const judgement: Judgement = { ...found, ...scoreWithTags(item.criteria, met) };
  if (run.grading.mode !== 'quick') return judgement;

  const quickMet = met.map((each, index) => attempt.quickVerdicts?.[index]?.met ?? each);
  const { score, parts } = scoreWithTags(item.criteria, quickMet);
  const touched = new Set(together.flatMap((index) => item.criteria[index]!.tags));
  const quick = {
    score: together.length > 0 ? score : null,
    parts: Object.fromEntries(Object.entries(parts).filter(([tag]) => touched.has(tag))),
    audited: isAudited(run, attempt.position),
  };
  return { ...judgement, quick };
}

export const rubric: Scorer<RubricCase> = { ask: (item) => item.conversation, calls, judge };
