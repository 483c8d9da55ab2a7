import { type CaseSet, latestVersion } from '../../../domain/case';
import type { Model } from '../../../domain/model';
import type { Grading, RunSpec } from '../../../domain/run';
import type { PromptStyle } from '../../../domain/task';
import type { RunSummary } from '../../../engine/runs/read';

export interface Choices {
  sets: CaseSet[];
  models: Model[];
  runs: RunSummary[];
}

/** What the user has chosen for a new run. An empty number field is null. */
export class RunForm {
  setId = $state('');
  candidateIds = $state<string[]>([]);
  answerIds = $state<string[]>([]);
  /** The first is a rubric's grader; a jury takes all three. */
  graderIds = $state(['', '', '']);
  limit = $state<number | null>(null);
  repeats = $state<number | null>(1);
  seed = $state<number | null>(1);
  spendingCap = $state<number | null>(null);
  mode = $state<Grading['mode']>('each');
  template = $state<string>();
  prompt = $state<PromptStyle>();
  stopEarly = $state(false);
  batch = $state(false);

  private readonly choices: () => Choices;

  /** The address may name a case set, models, stored answers to grade, or a run to repeat. */
  constructor(choices: () => Choices, address: URLSearchParams) {
    this.choices = choices;
    const { sets, models, runs } = choices();
    const again = runs.find(({ run }) => run.id === address.get('again'))?.run;
    const lastGrader = (again ?? runs.find(({ run }) => run.graders.length > 0)?.run)?.graders ?? [];
    const exists = (id: string | undefined): id is string => models.some((model) => model.id === id);
    this.setId = again?.setId ?? address.get('set') ?? sets[0]?.id ?? '';
    this.answerIds = address.get('answers')?.split(',') ?? [];
    this.candidateIds = (address.get('models')?.split(',') ?? [again?.candidate?.id]).filter(exists);
    this.graderIds = [0, 1, 2].map((seat) => (exists(lastGrader[seat]?.id) ? lastGrader[seat]!.id : ''));
    if (!again) return;
    const size = again.stopped?.of ?? again.cases;
    this.limit = size === this.version?.count ? null : size;
    ({ repeats: this.repeats, seed: this.seed, prompt: this.prompt } = again);
    this.spendingCap = again.spendingCap ?? null;
    ({ mode: this.mode, template: this.template } = again.grading);
  }

  get set(): CaseSet | undefined {
    return this.choices().sets.find(({ id }) => id === this.setId);
  }

  /** Stored answers that could be graded: those that were imported, and any that the address named. */
  get stored(): RunSummary[] {
    return this.choices().runs.filter(
      ({ run }) =>
        run.setId === this.setId && (this.answerIds.includes(run.id) || (!run.candidate && !run.regradeOf)),
    );
  }

  private get sources(): RunSummary[] {
    return this.stored.filter(({ run }) => this.answerIds.includes(run.id));
  }

  get version(): CaseSet['versions'][number] | undefined {
    const { set, sources } = this;
    return set && (set.versions.find(({ id }) => id === sources[0]?.run.versionId) ?? latestVersion(set));
  }

  get seats(): number {
    return this.version?.kinds.jury ? 3 : this.version?.kinds.rubric ? 1 : 0;
  }

  get entrants(): number {
    return this.candidateIds.length + this.sources.length;
  }

  /** What the user has still to choose. */
  get missing(): string | undefined {
    if (this.entrants === 0) return 'Choose a model to test.';
    return this.seats > 0 && !this.graderIds[0] ? 'Choose a grader.' : undefined;
  }

  get spec(): RunSpec {
    const modelsOf = (ids: string[]): Model[] =>
      ids.flatMap((id) => this.choices().models.filter((model) => model.id === id));
    const isRubric = Boolean(this.version?.kinds.rubric);
    return $state.snapshot({
      setId: this.setId,
      candidates: modelsOf(this.candidateIds),
      answersFrom: this.sources.map(({ run }) => run.id),
      graders: modelsOf(this.graderIds.slice(0, this.seats)),
      limit: this.limit ?? undefined,
      repeats: this.repeats ?? undefined,
      seed: this.seed ?? undefined,
      spendingCap: this.spendingCap ?? undefined,
      mode: isRubric && !this.template ? this.mode : 'each',
      template: isRubric ? this.template : undefined,
      prompt: isRubric ? undefined : this.prompt,
      stopEarly: this.stopEarly && this.entrants > 1 && !this.batch,
      batch: this.batch,
    });
  }
}
