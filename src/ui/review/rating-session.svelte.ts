import { engine } from '../../bridge/engine';
import { messageOf } from '../../domain/errors';
import { type Question, questionsOf } from '../../domain/review/forms';
import type { Rating, Sheet } from '../../domain/review/review';
import type { Assignment } from '../../engine/review/assignment';

type Said = Pick<Rating, 'item' | 'choices' | 'comment'>;
type Shown = Said & { sheet: Sheet; questions: Question[] };

/** One reviewer working through their share. Every change is stored as it is made. */
export class RatingSession {
  /** Absent once nothing is left. */
  shown = $state<Shown>();
  /** The question that the keys answer; past the last once all are answered. */
  cursor = $state(0);
  error = $state<string>();
  /** What is rated or skipped, in the order in which it was done. */
  done = $state.raw<{ item: number; state: Rating['state'] }[]>([]);
  readonly skipped = $derived(this.done.filter(({ state }) => state === 'skipped').length);
  readonly isComplete = $derived(this.shown?.choices.includes(null) === false);
  private isMoving = false;

  private constructor(
    private readonly id: string,
    private readonly rater: string,
    readonly assignment: Assignment,
  ) {
    this.done = assignment.items.flatMap(({ item, state }) =>
      state && state !== 'draft' ? { item, state } : [],
    );
  }

  static async open(id: string, rater: string): Promise<RatingSession> {
    const session = new RatingSession(id, rater, await engine.review.assignment(id, rater));
    session.show(await session.next(session.done));
    return session;
  }

  choose(question: number, choice: number): void {
    if (!this.shown || this.isMoving) return;
    const { choices } = this.shown;
    choices[question] = choice;
    const later = choices.indexOf(null, question);
    this.pointAt(later < 0 ? choices.indexOf(null) : later);
    this.keepDraft();
  }

  step(by: number): void {
    this.cursor = Math.min(this.shown!.questions.length - 1, Math.max(0, this.cursor + by));
  }

  keepDraft(): void {
    if (!this.isMoving) this.store(this.shown!, 'draft').catch((error) => (this.error = messageOf(error)));
  }

  finish(state: 'rated' | 'skipped'): Promise<void> {
    return this.move(async () => {
      const done = [...this.done, { item: this.shown!.item, state }];
      const [next] = await Promise.all([this.next(done), this.store(this.shown!, state)]);
      this.done = done;
      return next;
    });
  }

  /** Takes back the last rating or skip, and shows it again as it was. */
  undo(): Promise<void> {
    return this.move(async () => {
      const last = await this.load(this.done.at(-1)!.item);
      await this.store(last, 'draft');
      this.done = this.done.slice(0, -1);
      return last;
    });
  }

  revisitSkipped(): Promise<void> {
    return this.move(() => this.next((this.done = this.done.filter(({ state }) => state !== 'skipped'))));
  }

  private async move(work: () => Promise<Shown | undefined>): Promise<void> {
    if (this.isMoving) return;
    this.isMoving = true;
    this.error = undefined;
    await work().then(
      (next) => this.show(next),
      (error) => (this.error = messageOf(error)),
    );
    this.isMoving = false;
  }

  private show(next: Shown | undefined): void {
    this.shown = next;
    if (next) this.pointAt(next.choices.indexOf(null));
  }

  private pointAt(question: number): void {
    this.cursor = question < 0 ? this.shown!.questions.length : question;
  }

  private async next(done: { item: number }[]): Promise<Shown | undefined> {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is made and dropped within this call
    const finished = new Set(done.map(({ item }) => item));
    const open = this.assignment.items.find(({ item }) => !finished.has(item));
    return open && this.load(open.item);
  }

  private async load(item: number): Promise<Shown> {
    const { sheet, rating } = await engine.review.sheet(this.id, this.rater, item);
    const questions = questionsOf(this.assignment.form, sheet.criteria);
    return {
      item,
      sheet,
      questions,
      choices: rating?.choices ?? questions.map(() => null),
      comment: rating?.comment ?? '',
    };
  }

  private store({ item, choices, comment }: Said, state: Rating['state']): Promise<void> {
    return engine.review.rate(this.id, { item, rater: this.rater, state, choices: [...choices], comment });
  }
}
