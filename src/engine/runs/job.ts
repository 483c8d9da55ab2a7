import type { Case } from '../../domain/case';
import type { Model } from '../../domain/model';
import { type Attempt, blankAttempt, type Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { caseAt, get as getSet } from '../cases/store';
import { rankOnDevice } from '../device/order';
import { type Line, openLine } from '../privacy/gate';
import { Budget } from './budget';
import { type Call, openCalls, recipientsOf } from './calls';
import { runUntilClear } from './early-stop';
import { spentOn } from './figures';
import { Fuse } from './fuse';
import { Journal } from './journal';
import { laneOf } from './lane';
import { marksOf } from './marks';
import { noteReply } from './notes';
import { persist } from './persist';
import { attemptId, attempts } from './store';

/** Enough to fill the widest lane, and few enough to keep memory flat. */
const OPEN_ATTEMPTS = 600;

/** Makes the open calls of a group of runs, from start or resume until it ends or is stopped. */
export class Job {
  readonly startedAt = Date.now();
  /** Attempts brought to an end. */
  finished = 0;
  readonly journal = new Journal((error) => this.stop(error));
  private readonly controller = new AbortController();
  private readonly lines = new Map<Model, Line>();

  private readonly fuse = new Fuse();
  private budget = new Budget(0, undefined);

  /** Candidates, then graders. */
  private readonly modelIds: string[];

  constructor(readonly runs: Run[]) {
    const models = [
      ...runs.flatMap(({ candidate }) => candidate ?? []),
      ...runs.flatMap(({ graders }) => graders),
    ];
    this.modelIds = [...new Set(models.map(({ id }) => id))];
  }

  stop(reason: unknown): void {
    this.controller.abort(reason);
  }

  /** Passes the gate. It throws, before anything is sent, if a model may not see the cases. */
  async open(): Promise<void> {
    const [first] = this.runs as [Run];
    const set = await getSet(first.setId);
    let spent = 0;
    for (const run of this.runs) {
      for (const [model, role] of recipientsOf(run)) this.lines.set(model, await openLine(set, model, role));
      spent += spentOn(await marksOf(run), run) ?? 0;
    }
    this.budget = new Budget(spent, first.spendingCap);
  }

  /** Rejects with the reason if the job was stopped. */
  async work(): Promise<void> {
    if (this.runs[0]!.stopEarly) await runUntilClear(this.runs, (turns) => this.workUpTo(turns));
    await this.workUpTo(Infinity);
  }

  /** Finishes the first cases of each run's order, and stores them. */
  private async workUpTo(turns: number): Promise<void> {
    const todo: { run: Run; mark: Mark; turn: number }[] = [];
    for (const run of this.runs) {
      const turnOf = new Map(run.positions.slice(0, turns).map((position, turn) => [position, turn]));
      for (const mark of await marksOf(run)) {
        const turn = turnOf.get(mark.position);
        if (mark.pending && turn !== undefined) todo.push({ run, mark, turn });
      }
    }
    const queue = todo.sort((a, b) => a.turn - b.turn).entries();
    const drain = async (): Promise<void> => {
      for (const [rank, { run, mark }] of queue) {
        if (this.controller.signal.aborted) return;
        await this.finish(run, mark, rank).catch((error) => this.stop(error));
      }
    };
    await Promise.all(Array.from({ length: OPEN_ATTEMPTS }, drain));
    await this.journal.flush();
    this.controller.signal.throwIfAborted();
  }

  private async finish(run: Run, mark: Mark, rank: number): Promise<void> {
    const item = await caseAt(run.versionId, mark.position);
    const isBegun = mark.finish !== undefined || mark.dollars.candidate !== undefined;
    const stored = isBegun ? await attempts.get(run.id, attemptId(mark)) : undefined;
    const attempt = stored ?? blankAttempt(mark.position, mark.repeat);

    // Each step before a case's last gets a head start, so that a wide lane stays full to the end of the run.
    const make = (call: Call, stepsLeft: number): Promise<void> => {
      if (!call.model.connection.url) {
        const turn = rankOnDevice(rank, this.modelIds.indexOf(call.model.id), this.modelIds.length);
        return this.make(call, turn, run, item, attempt);
      }
      const lane = laneOf(call.model);
      const lead = lane.isNarrow ? 0 : (stepsLeft * lane.width) / 4;
      return this.make(call, rank - lead, run, item, attempt);
    };
    if (!attempt.answer) for (const call of openCalls(item, attempt, run)) await make(call, 2);

    const calls = openCalls(item, attempt, run);
    const sharing = calls.filter(({ request }) => request.cache);
    const others = calls.filter(({ request }) => !request.cache);
    const warmThenRest = async (): Promise<void> => {
      // The first call leaves the shared prefix in the provider's cache for the rest.
      if (sharing.length > 0) await make(sharing.shift()!, 1);
      while (sharing.length > 0 && laneOf(sharing[0]!.model).isNarrow) await make(sharing.shift()!, 0);
      await Promise.all(sharing.map((call) => make(call, 0)));
    };
    await Promise.all([warmThenRest(), ...others.map((call) => make(call, 0))]);
    this.finished++;
  }

  private async make(call: Call, rank: number, run: Run, item: Case, attempt: Attempt): Promise<void> {
    const gap = await persist({
      call,
      rank,
      line: this.lines.get(call.model)!,
      budget: this.budget,
      signal: this.controller.signal,
      onReply: (reply) => {
        this.journal.note(run, item, attempt);
        if (noteReply(run, call, reply)) this.journal.noteRun(run);
      },
    });
    if (gap) {
      attempt.gaps = { ...attempt.gaps, [call.key]: { reason: gap.reason, reply: gap.reply } };
      this.journal.note(run, item, attempt);
    }
    this.fuse.note(call, attempt, gap);
  }
}
