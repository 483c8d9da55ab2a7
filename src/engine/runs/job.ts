import type { Case } from '../../domain/case';
import { messageOf } from '../../domain/errors';
import { destinationOf, type Model } from '../../domain/model';
import type { Reply } from '../../domain/provider';
import { type Attempt, blankAttempt, type Run, type Wait } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { caseAt, get as getSet } from '../cases/store';
import { rankOnDevice } from '../device/order';
import { openChannel, type Role } from '../privacy/gate';
import { Budget } from './budget';
import { Caller } from './caller';
import { type Call, openCalls, recipientsOf } from './calls';
import { runUntilClear } from './early-stop';
import { Journal } from './journal';
import { rateLimiterOf } from './rate-limiter';
import { marksOf } from './marks';
import { noteReply, noteUncounted } from './notes';
import { Pace } from './pace';
import { putSpent, spentBy } from './spending';
import { attemptId, attempts } from './store';
import { withdrawThoughts } from './thoughts';

/** For each run: enough to fill the widest rate limiter, and few enough to keep memory flat. */
const OPEN_ATTEMPTS = 600;

const DISK_FULL =
  'This browser has no room left. All earlier results are whole. Keep this tab open, make a backup, free some space, and resume.';

export const causeOf = (error: unknown): string =>
  (error as Error).name === 'QuotaExceededError' ? DISK_FULL : messageOf(error);

/** Makes the open calls of a group's paused runs, until each has finished or is paused again. */
export class Job {
  readonly pace = new Pace();
  readonly journal = new Journal(
    (error) => this.close(causeOf(error)),
    () => putSpent(this.runs, this.budget.committed),
  );
  /** The runs to work on. Aborting one, with `{ cause }`, pauses it alone. */
  readonly closings: Map<Run, AbortController>;
  private readonly callers = new Map<Model, Caller>();
  private budget = new Budget();

  /** Candidates, then graders. */
  private readonly modelIds: string[];

  constructor(readonly runs: Run[]) {
    const paused = runs.filter(({ state }) => state === 'paused' || state === 'running');
    this.closings = new Map(paused.map((run) => [run, new AbortController()]));
    const models = [
      ...runs.flatMap(({ candidate }) => candidate ?? []),
      ...runs.flatMap(({ graders }) => graders),
    ];
    this.modelIds = [...new Set(models.map(({ id }) => id))];
  }

  /** The models that are down or silent. */
  get waits(): Wait[] {
    const needed = [...this.closings].flatMap(([run, { signal }]) =>
      signal.aborted ? [] : recipientsOf(run),
    );
    return [...new Set(needed.map(([model]) => this.callers.get(model)!))].flatMap(({ wait }) => wait ?? []);
  }

  /** Once nothing more is to be sent, how many calls are still in flight. */
  get finishing(): number | undefined {
    const isClosed = [...this.closings].every(
      ([run, { signal }]) => signal.aborted || run.state !== 'running',
    );
    const callers = [...new Set(this.callers.values())];
    return isClosed ? callers.reduce((total, { inFlight }) => total + inFlight, 0) : undefined;
  }

  /** Sends nothing more for these runs. Their calls in flight are paid for, so they may finish. */
  close(cause?: string, runs = this.runs): void {
    for (const run of runs) this.closings.get(run)?.abort({ cause });
  }

  /** Ends the calls in flight. */
  drop(): void {
    for (const caller of this.callers.values()) caller.drop();
  }

  /** Passes the gate. It throws, before anything is sent, if a model may not see the cases. */
  async open(): Promise<void> {
    const [{ setId, spendingCap }] = this.runs as [Run];
    const set = await getSet(setId);
    this.budget = new Budget(await spentBy(this.runs), spendingCap);
    const uses = [...this.closings.keys()].flatMap((run) =>
      recipientsOf(run).map(([model, role]) => ({ run, model, role })),
    );
    for (const own of Map.groupBy(uses, ({ model, role }) =>
      JSON.stringify([role, model.id, model.connection, model.settings]),
    ).values()) {
      const [{ model, role }] = own as [(typeof own)[0]];
      const caller = new Caller(model, await openChannel(set, model, role), {
        budget: this.budget,
        share: this.shareOf(model, role),
        onStuck: (cause) =>
          this.close(
            cause,
            own.map(({ run }) => run),
          ),
      });
      for (const use of own) this.callers.set(use.model, caller);
    }
  }

  /** Each run's ending is left in the journal. */
  async work(): Promise<void> {
    const fail = (error: unknown): void => this.close(causeOf(error));
    if (this.runs[0]!.stopEarly) await runUntilClear(this.runs, (turns) => this.lookAfter(turns)).catch(fail);
    const seeThrough = async ([run, { signal }]: [Run, AbortController]): Promise<void> => {
      const isDone = await this.workOn(run, Infinity).catch(fail);
      const ending = isDone ? { state: 'finished', cause: undefined } : { state: 'paused', ...signal.reason };
      this.journal.noteRun(Object.assign(run, ending));
    };
    await Promise.all([...this.closings].map(seeThrough));
    this.drop();
  }

  /** A candidate that hangs must leave room for the others at its destination. */
  private shareOf(model: Model, role: Role): number | undefined {
    const origin = destinationOf(model.connection);
    const rivals = this.runs.filter(
      ({ candidate }) => candidate && destinationOf(candidate.connection) === origin,
    );
    if (!origin || role !== 'candidate' || rivals.length < 2) return undefined;
    return Math.max(1, Math.floor(rateLimiterOf(model).share / (rivals.length - 1)));
  }

  /** An early stop compares every model on the same cases, so one that is stuck holds up the others. */
  private async lookAfter(turns: number): Promise<boolean> {
    const done = await Promise.all([...this.closings.keys()].map((run) => this.workOn(run, turns)));
    const stuck = [...this.closings.values()][done.indexOf(false)];
    if (stuck) this.close(stuck.signal.reason?.cause);
    return !stuck;
  }

  /** Works on the first cases of a run's order, stores them, and tells whether all are finished. */
  private async workOn(run: Run, turns: number): Promise<boolean> {
    const { signal } = this.closings.get(run)!;
    const turnOf = new Map(run.positions.slice(0, turns).map((position, turn) => [position, turn]));
    const todo = async (): Promise<Mark[]> =>
      (await marksOf(run)).filter(({ pending, position }) => pending && turnOf.has(position));
    // Ranks go by case, then by run, then by try.
    const rankOf = ({ position, repeat }: Mark): number =>
      (turnOf.get(position)! * this.runs.length + this.runs.indexOf(run)) * run.repeats + repeat;
    const queue = (await todo()).values();
    const drain = async (): Promise<void> => {
      for (const mark of queue) {
        if (signal.aborted) return;
        await this.finish(run, mark, rankOf(mark)).catch((error) => this.close(causeOf(error)));
      }
    };
    await Promise.all(Array.from({ length: OPEN_ATTEMPTS }, drain));
    await this.journal.flush();
    await withdrawThoughts(run);
    return !signal.aborted || (await todo()).length === 0;
  }

  private async finish(run: Run, mark: Mark, rank: number): Promise<void> {
    const item = await caseAt(run.versionId, mark.position);
    const stored = mark.isBegun ? await attempts.get(run.id, attemptId(mark)) : undefined;
    const attempt = stored ?? blankAttempt(mark.position, mark.repeat);

    // Each step before a case's last gets a head start, so that a wide rate limiter stays full to the end of the run.
    const make = (call: Call, stepsLeft: number): Promise<void> => {
      if (!call.model.connection.url) {
        const turn = rankOnDevice(rank, this.modelIds.indexOf(call.model.id), this.modelIds.length);
        return this.make(call, turn, run, item, attempt);
      }
      const limiter = rateLimiterOf(call.model);
      const lead = limiter.isNarrow ? 0 : (stepsLeft * limiter.width) / 4;
      return this.make(call, rank - lead, run, item, attempt);
    };
    if (!attempt.answer) for (const call of openCalls(item, attempt, run)) await make(call, 2);

    const calls = openCalls(item, attempt, run);
    const sharing = calls.filter(({ request }) => request.cache);
    const others = calls.filter(({ request }) => !request.cache);
    const warmThenRest = async (): Promise<void> => {
      // The first call leaves the shared prefix in the provider's cache for the rest.
      if (sharing.length > 0) await make(sharing.shift()!, 1);
      while (sharing.length > 0 && rateLimiterOf(sharing[0]!.model).isNarrow) await make(sharing.shift()!, 0);
      await Promise.all(sharing.map((call) => make(call, 0)));
    };
    await Promise.all([warmThenRest(), ...others.map((call) => make(call, 0))]);
    this.pace.note();
  }

  private async make(call: Call, rank: number, run: Run, item: Case, attempt: Attempt): Promise<void> {
    const closing = this.closings.get(run)!.signal;
    const { opensInThought } = run;
    const onRecord = (reply?: Reply): void => {
      this.journal.note(run, item, attempt);
      if (!reply) return;
      attempt.changes = run.changes?.length;
      const news = [noteReply(run, call, reply), noteUncounted(run, call.model, reply)];
      if (news.includes(true) || run.opensInThought !== opensInThought) this.journal.noteRun(run);
    };
    await this.callers
      .get(call.model)!
      .callWithRetry({ call, rank, closing, onRecord })
      .catch((error) => closing.aborted || this.close(causeOf(error)));
  }
}
