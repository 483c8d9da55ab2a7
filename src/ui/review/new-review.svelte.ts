import { type Form, FORMS, type Way } from '../../domain/review/forms';
import type { Queue, ReviewSpec } from '../../domain/review/review';
import { withoutSuperseded } from '../../domain/run';
import type { RunSummary } from '../../engine/runs/read';
import { route } from '../state/route.svelte';

/** The choices on the screen that starts a review. */
export class NewReviewForm {
  runIds = $state(route.query.get('run')?.split(',') ?? []);
  way = $state<Way>('criteria');
  /** The longer or the lay form of the chosen way. */
  variant = $state<Form>();
  wantedQueue = $state<Queue>('random');
  /** Empty until the user overrides the suggestion. */
  size = $state<number | null>();
  reviewers = $state(2);
  overlapPercent = $state(30);

  readonly forms = $derived((Object.keys(FORMS) as Form[]).filter((form) => FORMS[form].way === this.way));
  readonly form = $derived(this.forms.find((form) => form === this.variant) ?? this.forms[0]!);
  readonly queue = $derived(this.way === 'pair' ? 'random' : this.wantedQueue);

  /** The runs to choose from. Unless the address named some, the newest group is chosen. */
  startFrom(runs: RunSummary[]): RunSummary[] {
    const named = runs.filter(({ run }) => this.runIds.includes(run.id));
    const current = withoutSuperseded(runs);
    const all = runs.filter((each) => named.includes(each) || current.includes(each));
    const chosen = named.length > 0 ? named : all.filter(({ run }) => run.group === all[0]!.run.group);
    this.runIds = chosen.map(({ run }) => run.id);
    if (!chosen[0]?.figures.kinds.some(({ kind }) => kind === 'rubric')) this.way = 'answer';
    return all;
  }

  get choice(): Pick<ReviewSpec, 'runIds' | 'form' | 'queue'> {
    return { runIds: [...this.runIds], form: this.form, queue: this.queue };
  }

  spec(size: number): ReviewSpec {
    return { ...this.choice, size, reviewers: this.reviewers, overlap: this.overlapPercent / 100 };
  }
}
