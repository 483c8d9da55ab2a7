import { type CaseSet, latestVersion } from '../../domain/case';
import { destinationOf } from '../../domain/model';
import { problemLines, stops } from '../../domain/problems';
import type { RunSpec } from '../../domain/run';
import type { PromptStyle } from '../../domain/task';
import type { ReadFile } from '../../formats';
import { readAnswers } from '../../formats/answers';
import { Collection, ROOT, write } from '../../storage/store';
import { addCaseSet } from '../cases/add';
import { fingerprintOf, list as listSets } from '../cases/store';
import { sha256 } from '../hash';
import { lendKey } from '../models/store';
import { fixPlanFile } from '../plan/command';
import { approve } from '../privacy/gate';
import { resume } from '../runs/control';
import { addImportedRuns } from '../runs/imported';
import { start } from '../runs/start';
import { allRuns } from '../runs/store';
import { drawExamples, promptChoices } from '../tasks/prompt';
import { type FileOptions, readOrExplain } from './read';

export interface RunCommand extends FileOptions {
  spec: Omit<RunSpec, 'setId'>;
  /** The text of a plan file. */
  plan?: string;
  /** A batch's results are about to be read. */
  hasResults: boolean;
  isPublic: boolean;
  allow: string[];
  /** By model id. They are never stored. */
  keys: Record<string, string>;
}

export interface Begun {
  group: string;
  resumed: boolean;
  warnings: string[];
}

/** The group that each command last started, so that the same command resumes it. */
const commands = new Collection<{ signature: string; group: string }>('commands');

async function caseSetFor(read: ReadFile, fingerprint: string, isPublic: boolean): Promise<CaseSet> {
  const isPrivate = !isPublic && !read.benchmark;
  const same = (await listSets()).find(
    (set) => latestVersion(set).fingerprint === fingerprint && set.private === isPrivate,
  );
  return (
    same ??
    addCaseSet({ name: read.name, private: isPrivate, benchmark: read.benchmark }, { cases: read.cases })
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

/** Starts what the command asks for, or resumes it if an earlier, identical command left it unfinished. */
export async function begin(files: File[], answers: File[], command: RunCommand): Promise<Begun> {
  const { keys, plan } = command;
  const read = await readOrExplain(files, { replies: command.replies });
  const supplied = await suppliedAnswers(read, answers);
  const warnings = [...problemLines(read), ...supplied.warnings];
  const fingerprint = await fingerprintOf(read.cases);
  const set = await caseSetFor(read, fingerprint, command.isPublic);
  const spec = { ...command.spec, prompt: await withExamples(command.spec.prompt, set) };
  for (const destination of command.allow) await approve(set.id, destination);
  for (const model of [...spec.candidates, ...spec.graders]) {
    if (keys[model.id] && destinationOf(model.connection)) lendKey(model, keys[model.id]!);
  }

  if (plan !== undefined) {
    const planned = spec.candidates.length > 0 ? { ...spec, setId: set.id } : undefined;
    warnings.push(...(await fixPlanFile(set.id, plan, planned)));
  }

  const { spendingCap, ...work } = spec;
  const signature = await sha256(JSON.stringify([set.id, work, supplied.runs]));
  const earlier = (await commands.all(ROOT)).filter((each) => each.signature === signature);
  const last = (await allRuns()).find((run) => earlier.some(({ group }) => group === run.group));
  if (command.hasResults && !last) throw new Error('No run of this command is waiting for results.');
  if (last && (last.state === 'paused' || command.hasResults)) {
    if (!spec.batch) await resume(last.group, spendingCap ?? null);
    return { group: last.group, resumed: true, warnings };
  }

  const { id: versionId, count, kinds } = latestVersion(set);
  // A file's own answers stand in only where no model was named.
  const incoming = answers.length > 0 || spec.candidates.length === 0 ? supplied.runs : [];
  const answersFrom = await addImportedRuns({ setId: set.id, versionId, count }, incoming);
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
    return { group: stored.group, resumed: false, warnings };
  }
  const { group } = await start({ ...spec, setId: set.id, answersFrom });
  await write([commands.put(ROOT, group, { signature, group })]);
  return { group, resumed: false, warnings };
}
