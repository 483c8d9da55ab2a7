import type { Model } from '../../domain/model';
import { blankAttempt, type Run } from '../../domain/run';
import { BATCH_LIMITS, requestLine } from '../../providers/batch-file';
import { casesOf, get as getSet } from '../cases/store';
import { openLine, type Role } from '../privacy/gate';
import { openCalls } from './calls';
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
  lines: Blob[];
  pending: string[];
  calls: number;
  bytes: number;
}

const encoder = new TextEncoder();

async function* openLines(run: Run): AsyncGenerator<[Model, Role, string]> {
  const cases = await casesOf(run.versionId);
  for (const mark of await marksOf(run)) {
    if (!mark.pending) continue;
    const { position, repeat } = mark;
    const attempt =
      (mark.finish && (await attempts.get(run.id, attemptId(mark)))) || blankAttempt(position, repeat);
    for (const { key, model, role, request } of openCalls(cases[position]!, attempt, run)) {
      yield [model, role, requestLine([run.id, position, repeat, key].join('_'), model, request)];
    }
  }
}

/** The group's open calls as OpenAI-format batch files. They pass the gate as the calls themselves would. */
export async function batchFiles(group: string): Promise<BatchFile[]> {
  const runs = await runsOfGroup(group);
  const drafts: Draft[] = [];
  for (const run of runs) {
    for await (const [model, role, line] of openLines(run)) {
      const bytes = encoder.encode(line).length;
      let draft = drafts.findLast((each) => each.model.id === model.id && each.role === role);
      if (!draft || draft.calls === BATCH_LIMITS.lines || draft.bytes + bytes > BATCH_LIMITS.bytes) {
        drafts.push((draft = { model, role, lines: [], pending: [], calls: 0, bytes: 0 }));
      }
      draft.calls++;
      draft.bytes += bytes;
      // A blob's bytes need not stay in memory.
      if (draft.pending.push(line) === 1000) draft.lines.push(new Blob(draft.pending.splice(0)));
    }
  }
  const set = await getSet(runs[0]!.setId);
  for (const { model, role } of drafts) await openLine(set, model, role);
  return drafts.map(({ model, role, lines, pending, calls }, index) => {
    const name = `locum-${role === 'grader' ? 'verdicts' : 'answers'}-${index + 1}.jsonl`;
    return { file: new File([...lines, ...pending], name), model: model.label, role, calls };
  });
}
