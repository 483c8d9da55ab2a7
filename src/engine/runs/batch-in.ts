import type { Case } from '../../domain/case';
import { type Attempt, blankAttempt, type Run } from '../../domain/run';
import { openFile } from '../../formats/sources';
import { isResultLine, readResultLine } from '../../providers/batch-file';
import { write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { openCalls } from './calls';
import { marksOf, saveAttempts } from './marks';
import { noteReply } from './notes';
import { attemptId, attempts, putRun, runsOfGroup } from './store';
import { withdrawThoughts } from './thoughts';

/** What became of a results file's lines. */
export interface BatchReceipt {
  recorded: number;
  failed: number;
  /** Their calls already have a result. */
  repeated: number;
  /** Broken, or of another run. */
  unusable: number;
}

interface Result {
  position: number;
  repeat: number;
  key: string;
  line: Record<string, unknown>;
}

const LINES_PER_WRITE = 2000;

function record({ key, line }: Result, item: Case, attempt: Attempt, run: Run): keyof BatchReceipt {
  const { [key]: earlier, ...gaps } = attempt.gaps ?? {};
  // A call that failed once may have been sent again, and succeeded.
  const trial = { ...structuredClone(attempt), gaps };
  const call = openCalls(item, trial, run).find((each) => each.key === key);
  if (!call) return 'repeated';
  const outcome = readResultLine(line, call.model, call.request);
  // An error that changes the next file leaves its call open, so that the run waits for that file.
  const isMended = noteReply(run, call, outcome.ok ? outcome.value : outcome) && !outcome.ok;
  if (!outcome.ok) call.bill(outcome.usage);
  const gap = outcome.ok ? call.receive(outcome.value) : { reason: outcome.message, reply: undefined };
  if (gap && earlier && !isMended) return 'repeated';
  if (gap && !isMended) gaps[key] = { reason: gap.reason, reply: gap.reply };
  Object.assign(attempt, trial);
  return gap ? 'failed' : 'recorded';
}

async function store(run: Run, results: Result[], receipt: BatchReceipt): Promise<void> {
  const changed = new Map<string, [Case, Attempt]>();
  for (const result of results) {
    const id = attemptId(result);
    const attempt =
      changed.get(id)?.[1] ??
      (await attempts.get(run.id, id)) ??
      blankAttempt(result.position, result.repeat);
    const item = await caseAt(run.versionId, result.position);
    changed.set(id, [item, attempt]);
    receipt[record(result, item, attempt, run)]++;
  }
  await saveAttempts(run, [...changed.values()], [putRun(run)]);
}

/** Reads results back, in any order and in any number of parts. Calls with no line stay open. */
export async function readBatch(group: string, files: File[]): Promise<BatchReceipt> {
  const runs = await runsOfGroup(group);
  const receipt = { recorded: 0, failed: 0, repeated: 0, unusable: 0 };
  const inboxes = new Map<string, { run: Run; known: Set<string>; results: Result[] }>();
  for (const run of runs)
    inboxes.set(run.id, { run, known: new Set((await marksOf(run)).map(attemptId)), results: [] });

  for (const file of files) {
    const source = (await openFile(file, 'utf-8'))[0]!;
    for await (const { value: line } of source.entries()) {
      const [runId = '', position, repeat, key = ''] = String(line.custom_id).split('_');
      const inbox = inboxes.get(runId);
      const where = { position: Number(position), repeat: Number(repeat) };
      if (!isResultLine(line) || !inbox?.known.has(attemptId(where))) receipt.unusable++;
      else if (inbox.results.push({ ...where, key, line }) === LINES_PER_WRITE) {
        await store(inbox.run, inbox.results.splice(0), receipt);
      }
    }
    receipt.unusable += source.problems.length;
  }
  for (const { run, results } of inboxes.values()) {
    await store(run, results, receipt);
    await withdrawThoughts(run);
  }
  if (receipt.recorded + receipt.failed + receipt.repeated === 0) {
    throw new Error(
      'This holds no results for this run. Choose the file that came back, not the one that was sent.',
    );
  }
  const marks = await Promise.all(runs.map(marksOf));
  if (!marks.flat().some(({ pending }) => pending))
    await write(runs.map((run) => putRun({ ...run, state: 'finished' })));
  return receipt;
}
