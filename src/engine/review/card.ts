import { isFailed } from '../../domain/case';
import { type Agreement, type GraderCheck, gradersOwn, type Label } from '../../domain/review/check';
import { graderName, type Run } from '../../domain/run';
import type { Estimate } from '../../domain/scorer';
import { verdictOn } from '../../scorers/rubric';
import { agreementOf, byTag, graderF1, graderGain, raterF1s } from '../../stats/agreement-card';
import { caseAt } from '../cases/store';
import { allRuns, attemptId, attempts, getRun } from '../runs/store';
import { evidenceOf, graderCheckOf } from './check';
import { lineageOf, runsOf } from './study';

export interface GraderCard {
  check: GraderCheck;
  /** By theme and axis. */
  tags: [tag: string, agreement: Agreement][];
  raters: [name: string, f1: Estimate | undefined][];
  /** Other graders or prompts on the same answers. `gain` is their macro F1 less this one's. */
  rivals: {
    runId: string;
    grader: string;
    prompt: string;
    createdAt: number;
    f1?: Estimate;
    gain?: Estimate;
  }[];
}

export async function graderCardOf(run: Run): Promise<GraderCard> {
  const items = await evidenceOf(run);
  const all = await allRuns();
  const rivals: GraderCard['rivals'] = [];
  for (const other of runsOf({ lineage: lineageOf(run, all) }, all).slice(1)) {
    const own = await evidenceOf(other);
    if (own.length === 0) continue;
    const { id: runId, createdAt, grading } = other;
    const prompt = [
      grading.template ? 'HealthBench’s' : other.graders.length > 0 ? 'Locum’s' : 'Not recorded',
      grading.mode === 'quick' && 'quick',
      other.graders[0]?.settings.systemPrompt && 'with a system prompt',
    ]
      .filter(Boolean)
      .join(', ');
    rivals.push({
      runId,
      createdAt,
      prompt,
      grader: graderName(other) ?? 'Imported',
      f1: graderF1(own),
      gain: graderGain(items, own),
    });
  }
  return {
    check: await graderCheckOf(run),
    tags: byTag(items).map(([tag, own]) => [tag, agreementOf(own)]),
    raters: raterF1s(items),
    rivals,
  };
}

export const graderCard = async (runId: string): Promise<GraderCard> => graderCardOf(await getRun(runId));

export interface Disagreement {
  position: number;
  repeat: number;
  caseId: string;
  criterion: string;
  points: number;
  grader: boolean;
  reason: string;
  labels: Label[];
}

/** Failures that the grader passed come first, then the criteria on which more clinicians were against it. */
export async function disagreements(
  runId: string,
  tag: string | undefined,
  offset: number,
  limit: number,
): Promise<{ rows: Disagreement[]; total: number }> {
  const run = await getRun(runId);
  const all = (await evidenceOf(run))
    .filter(({ tags }) => !tag || tags.includes(tag))
    .map((item) => ({
      ...item,
      passed: Number(!isFailed(item, item.grader)),
      against: item.labels.filter(({ met }) => met !== item.grader).length / item.labels.length,
    }))
    .filter(({ against }) => against > 0)
    .sort((a, b) => b.passed - a.passed || b.against - a.against || Math.abs(b.points) - Math.abs(a.points));
  const rows = all
    .slice(offset, offset + limit)
    .map(async ({ position, repeat, criterion, points, grader, labels }) => {
      const item = await caseAt(run.versionId, position);
      const attempt = (await attempts.get(runId, attemptId({ position, repeat })))!;
      const text = item.kind === 'rubric' ? item.criteria[criterion]!.text : '';
      const { reason } = gradersOwn(verdictOn(criterion, attempt, run))!;
      return { position, repeat, caseId: item.id, criterion: text, points, grader, reason, labels };
    });
  return { rows: await Promise.all(rows), total: all.length };
}
