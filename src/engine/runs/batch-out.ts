import type { Model } from '../../domain/model';
import type { ChatRequest } from '../../domain/provider';
import { blankAttempt, type Run } from '../../domain/run';
import { BATCH_LIMITS, requestLine } from '../../providers/batch-file';
import { caseAt, get as getSet } from '../cases/store';
import { passToFile, type Role } from '../privacy/gate';
import { type Call, openCalls } from './calls';
import { marksOf } from './marks';
import { attemptId, attempts, runsOfGroup } from './store';

export interface BatchFile {
  file: File;
  model: string;
  role: Role;
  calls: number;
}

/** A batch may name one model only. */
interface Draft {
  model: Model;
  role: Role;
  requests: ChatRequest[];
  lines: string[];
  bytes: number;
}

const encoder = new TextEncoder();

async function* openCallsOf(run: Run): AsyncGenerator<[id: string, Call]> {
  for (const mark of await marksOf(run)) {
    if (!mark.pending && !mark.failed) continue;
    const { position, repeat } = mark;
    const attempt =
      (mark.finish && (await attempts.get(run.id, attemptId(mark)))) || blankAttempt(position, repeat);
    for (const call of openCalls(await caseAt(run.versionId, position), { ...attempt, gaps: undefined }, run))
      yield [[run.id, position, repeat, call.key].join('_'), call];
  }
}

/** The group's open and failed calls as OpenAI-format batch files. They pass the gate as the calls themselves would. */
export async function batchFiles(group: string): Promise<BatchFile[]> {
  const runs = await runsOfGroup(group);
  const set = await getSet(runs[0]!.setId);
  const files: BatchFile[] = [];
  const drafts = new Map<string, Draft>();
  const close = async ({ model, role, requests, lines }: Draft): Promise<void> => {
    await passToFile(set, model, role, requests);
    const name = `locum-${role === 'grader' ? 'verdicts' : 'answers'}-${files.length + 1}.jsonl`;
    files.push({ file: new File(lines, name), model: model.label, role, calls: lines.length });
  };
  for (const run of runs) {
    for await (const [id, { model, role, request }] of openCallsOf(run)) {
      const line = requestLine(id, model, request);
      const bytes = encoder.encode(line).length;
      let draft = drafts.get(role + model.id);
      if (!draft || draft.lines.length === BATCH_LIMITS.lines || draft.bytes + bytes > BATCH_LIMITS.bytes) {
        if (draft) await close(draft);
        drafts.set(role + model.id, (draft = { model, role, requests: [], lines: [], bytes: 0 }));
      }
      draft.requests.push(request);
      draft.lines.push(line);
      draft.bytes += bytes;
    }
  }
  for (const draft of drafts.values()) await close(draft);
  return files;
}
