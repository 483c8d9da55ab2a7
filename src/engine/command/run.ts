import { type CaseSet, latestVersion } from '../../domain/case';
import { destinationOf } from '../../domain/model';
import { problemLines, stops } from '../../domain/problems';
import type { Run, RunSpec } from '../../domain/run';
import type { PromptStyle } from '../../domain/task';
import { count } from '../../domain/words';
import type { ReadFile } from '../../formats';
import { readAnswers } from '../../formats/answers';
import { write } from '../../storage/store';
import { addCaseSet } from '../cases/add';
import { casesOf, fingerprintOf, list as listSets } from '../cases/store';
import { checkModel } from '../models/check';
import { lendKey } from '../models/store';
import { fixPlanFile } from '../plan/command';
import { approve } from '../privacy/gate';
import { reopen, restart } from '../runs/control';
import { addImportedRuns } from '../runs/imported';
import { mend } from '../runs/mend';
import { start } from '../runs/start';
import { allRuns, runsOfGroup } from '../runs/store';
import { drawExamples, promptChoices } from '../tasks/prompt';
import { abandoned, type Earlier, furthest, isUnfinished, newest, putCommand, signaturesOf } from './earlier';
import { type FileOptions, readOrExplain } from './read';

export interface RunCommand extends FileOptions {
  spec: Omit<RunSpec, 'setId'>;
  /** The text of a plan file. */
  plan?: string;
  /** A batch's results are about to be read. */
  hasResults: boolean;
  /** With an earlier run that is unfinished: go on with it on these models, or leave it. */
  earlier?: 'mend' | 'anew';
  checksGraders: boolean;
  isPublic: boolean;
  allow: string[];
  /** By model id. They are never stored. */
  keys: Record<string, string>;
}

/** What a command is about to do. Nothing has been sent yet. */
export interface Prepared {
  warnings: string[];
  /** Returns the group. */
  begin(): Promise<string>;
}

/** The cases are hashed afresh where that may help, since a few layouts were once hashed in another order. */
async function holds(set: CaseSet, { cases }: ReadFile, fingerprint: string): Promise<boolean> {
  const { id, count, fingerprint: stored } = latestVersion(set);
  return (
    stored === fingerprint ||
    (count === cases.length && (await fingerprintOf(await casesOf(id))) === fingerprint)
  );
}

async function caseSetFor(read: ReadFile, isPublic: boolean): Promise<CaseSet> {
  const [isPrivate, fingerprint] = [!isPublic && !read.benchmark, await fingerprintOf(read.cases)];
  for (const set of await listSets())
    if (set.private === isPrivate && (await holds(set, read, fingerprint))) return set;
  return addCaseSet(
    { name: read.name, private: isPrivate, benchmark: read.benchmark },
    { cases: read.cases },
  );
}

/** Without examples in the file, a few-shot prompt takes some of the cases, which are then not scored. */
async function withExamples(prompt: PromptStyle | undefined, set: CaseSet): Promise<PromptStyle | undefined> {
  const { id } = latestVersion(set);
  if (prompt?.style !== 'few-shot' || (await promptChoices(id)).hasFileExamples) return prompt;
  return { ...prompt, examples: await drawExamples(id, set.id), examplesFrom: set.id };
}

async function suppliedAnswers(read: ReadFile, files: File[]) {
  const sheets = await Promise.all(files.map((file) => readAnswers(file, read.cases)));
  const warnings = sheets.flatMap(problemLines);
  if (sheets.some(({ problems }) => stops(problems))) throw new Error(warnings.join('\n'));
  return { runs: files.length > 0 ? sheets.flatMap(({ runs }) => runs) : (read.runs ?? []), warnings };
}

/** Retries what an earlier group failed at, and resumes it. */
async function goOn({ runs, failed }: Earlier, spec: RunSpec, { earlier }: RunCommand): Promise<string> {
  const [{ group, batch }] = runs;
  const change = async (resting: Run[]): Promise<void> => {
    if (earlier === 'mend') await mend(resting, [...spec.candidates, ...spec.graders]);
    // A batch's failed calls are in its next file as they are.
    for (const run of failed > 0 && !batch ? await runsOfGroup(group) : []) await reopen(run);
  };
  await restart(group, change, spec.spendingCap ?? null);
  return group;
}

function goingOn({ pending, failed, runs: [{ batch }] }: Earlier): string {
  if (pending > 0 || batch) return 'Resuming an unfinished run.';
  return `Retrying the ${count(failed, 'answer')} that the last run left unscored, and keeping the rest. Add --anew for a new run.`;
}

async function prepare(files: File[], answers: File[], command: RunCommand): Promise<Prepared> {
  const { keys, plan } = command;
  const read = await readOrExplain(files, { replies: command.replies });
  const supplied = await suppliedAnswers(read, answers);
  const warnings = [...problemLines(read), ...supplied.warnings];
  const set = await caseSetFor(read, command.isPublic);
  const work = { ...command.spec, prompt: await withExamples(command.spec.prompt, set) };
  const spec = { ...work, setId: set.id };
  for (const destination of command.allow) await approve(set.id, destination);
  for (const model of [...spec.candidates, ...spec.graders]) {
    if (keys[model.id] && destinationOf(model.connection)) lendKey(model, keys[model.id]!);
  }

  if (plan !== undefined) {
    const planned = spec.candidates.length > 0 ? spec : undefined;
    warnings.push(...(await fixPlanFile(set.id, plan, planned)));
  }

  const signatures = await signaturesOf(set.id, work, supplied.runs);
  const starting = (begin: () => Promise<string>): Prepared => ({
    warnings,
    async begin() {
      for (const grader of command.checksGraders ? spec.graders : [])
        grader.check = (await checkModel(grader)).check;
      const group = await begin();
      await write([putCommand(group, signatures)]);
      return group;
    },
  });
  const last =
    command.earlier === 'mend'
      ? await furthest(signatures)
      : await newest(({ signature }) => signature === signatures.signature);
  if (!last && command.hasResults) throw new Error('No run of this command is waiting for results.');
  if (!last && command.earlier === 'mend')
    throw new Error('--mend found no unfinished run with these cases and flags in the profile.');
  if (last && (command.hasResults || (isUnfinished(last) && command.earlier !== 'anew'))) {
    warnings.push(goingOn(last));
    return starting(() => goOn(last, spec, command));
  }
  warnings.push(...(await abandoned(set.id, signatures)));

  const { id: versionId, count: size, kinds } = latestVersion(set);
  // A file's own answers stand in only where no model was named.
  const incoming = answers.length > 0 || spec.candidates.length === 0 ? supplied.runs : [];
  const answersFrom = await addImportedRuns({ setId: set.id, versionId, count: size }, incoming);
  if (spec.candidates.length + answersFrom.length === 0)
    throw new Error('Name a model with --model, or give --answers.');
  if (spec.repeats && incoming.length > 0)
    warnings.push('--repeats does not apply to answers that were supplied.');
  if ((kinds.rubric || kinds.jury) && spec.graders.length === 0) {
    const isGraded = incoming.some((run) =>
      run.attempts.some(({ verdicts }) => Object.keys(verdicts).length > 0),
    );
    if (!isGraded || spec.candidates.length > 0)
      throw new Error('These cases need a grader: name one with --grader.');
    const stored = (await allRuns()).find(({ id }) => id === answersFrom[0])!;
    if (spec.limit) warnings.push('--limit is ignored for a file that is already graded.');
    return { warnings, begin: async () => stored.group };
  }
  return starting(async () => (await start({ ...spec, answersFrom })).group);
}

let prepared: Prepared | undefined;

/** Works out what the command asks for, and returns what the user should hear before `begin` sets it going. */
export async function announce(files: File[], answers: File[], command: RunCommand): Promise<string[]> {
  prepared = await prepare(files, answers, command);
  return prepared.warnings;
}

export const begin = (): Promise<string> => prepared!.begin();
