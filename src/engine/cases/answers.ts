import { latestVersion } from '../../domain/case';
import type { ImportedRun, Problem, Source } from '../../domain/format';
import { blankAttempt } from '../../domain/run';
import { readAnswers } from '../../formats/answers';
import { listed } from '../../formats/findings';
import { addImportedRuns } from '../runs/imported';
import { casesOf, get } from './store';

export interface AnswersPreview {
  unit: Source['unit'];
  problems: Problem[];
  runs: { label: string; answered: number }[];
}

async function latest(setId: string) {
  const version = latestVersion(await get(setId));
  return { home: { setId, versionId: version.id, count: version.count }, cases: await casesOf(version.id) };
}

export async function previewAnswers(setId: string, file: File): Promise<AnswersPreview> {
  const { unit, problems, runs } = await readAnswers(file, (await latest(setId)).cases);
  const answered = ({ attempts }: ImportedRun) => attempts.filter(({ repeat }) => repeat === 0).length;
  return {
    unit,
    problems: listed(problems),
    runs: runs.map((run) => ({ label: run.label, answered: answered(run) })),
  };
}

/** Stores the file's answers under the given names, and returns the ids of the runs. */
export async function addAnswers(setId: string, file: File, labels: string[]): Promise<string[]> {
  const { home, cases } = await latest(setId);
  const { runs } = await readAnswers(file, cases);
  if (runs.length === 0) throw new Error('This file has no answers to import.');
  return addImportedRuns(
    home,
    runs.map((run, index) => ({ ...run, label: labels[index]?.trim() || run.label })),
  );
}

export async function addPhysicianAnswers(setId: string): Promise<string[]> {
  const { home, cases } = await latest(setId);
  const attempts = cases.flatMap((item, position) =>
    item.kind === 'rubric' && item.physicianAnswer
      ? { ...blankAttempt(position, 0), answer: { text: item.physicianAnswer, finish: 'complete' as const } }
      : [],
  );
  if (attempts.length === 0) throw new Error('These cases have no physicians’ answers.');
  return addImportedRuns(home, [{ label: 'Physicians’ answers', attempts }]);
}
