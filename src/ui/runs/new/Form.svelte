<script lang="ts">
  import { failedCheck } from '../../../domain/analysis/grader-doubts';
  import { latestVersion } from '../../../domain/case';
  import { destinationOf, type Model } from '../../../domain/model';
  import { count, date, number } from '../../../domain/words';
  import { failedCheckSentence } from '../../../presentation/cautions';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import NumberInput from '../../components/NumberInput.svelte';
  import PlanNote from '../../report/PlanNote.svelte';
  import { route } from '../../state/route.svelte';
  import PromptEditor from '../../tasks/PromptEditor.svelte';
  import { type Choices, RunForm } from './form.svelte';
  import Launch from './Launch.svelte';
  import MoreOptions from './MoreOptions.svelte';

  let { choices }: { choices: Choices } = $props();
  const form = new RunForm(() => choices, route.query);
  const placeOf = ({ connection }: Model): string =>
    destinationOf(connection)?.replace(/^https?:\/\//, '') ?? 'this device';
  const grader = $derived(form.spec.graders[0]);
  const SEATS = ['Grader', 'Second juror', 'Third juror'];
</script>

<div class="columns">
  <div>
    <Field label="Cases">
      <select bind:value={form.setId}>
        {#each choices.sets as set (set.id)}
          <option value={set.id}>{set.name} ({count(latestVersion(set).count, 'case')})</option>
        {/each}
      </select>
    </Field>

    <fieldset>
      <legend>Models to test</legend>
      {#each choices.models as model (model.id)}
        <label class="choice">
          <input type="checkbox" value={model.id} bind:group={form.candidateIds} />
          <span><bdi>{model.label}</bdi> <span class="hint">on {placeOf(model)}</span></span>
        </label>
      {/each}
      {#each form.stored as { run } (run.id)}
        <label class="choice">
          <input type="checkbox" value={run.id} bind:group={form.answerIds} />
          <span>
            <bdi>{run.label}</bdi> <span class="hint">stored answers of {date(run.createdAt)}</span>
          </span>
        </label>
      {/each}
    </fieldset>

    {#each SEATS.slice(0, form.seats) as label, seat (label)}
      <Field
        {label}
        hint={seat
          ? undefined
          : 'The model that judges each answer. It sees the cases too. Prefer a strong one from another maker than those you test.'}
      >
        <select bind:value={form.graderIds[seat]}>
          <option value="">{seat ? 'None' : 'Choose a grader'}</option>
          {#each choices.models as model (model.id)}<option value={model.id}>{model.label}</option>{/each}
          {#if seat === 0}<option value="people">No grader: clinicians will judge the answers</option>{/if}
        </select>
      </Field>
    {/each}

    {#each form.spec.graders.filter(failedCheck) as { id, label, check } (id)}
      <Notice tone="warning">{failedCheckSentence({ grader: label, ...check! })}</Notice>
    {/each}
    {#if grader?.connection.provider === 'webllm' && form.mode === 'each'}
      <p class="hint">
        This grader reads the whole conversation again for each criterion. Quick grading, under More options,
        reads it once.
      </p>
    {/if}

    <div class="pair">
      <Field label="How many cases" hint="Fewer are picked at random.">
        <NumberInput placeholder="All {number(form.version?.count ?? 0)}" bind:value={form.limit} />
      </Field>
      <Field label="Tries at each case" hint="Several show how steady a model is.">
        <NumberInput bind:value={form.repeats} />
      </Field>
    </div>

    {#if form.version && !form.version.kinds.rubric}
      {#key form.version.id}<PromptEditor version={form.version} bind:prompt={form.prompt} />{/key}
    {/if}
    <PlanNote setId={form.setId} spec={form.missing ? undefined : form.spec} />
    <MoreOptions {form} />
  </div>
  <Launch {form} />
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 1.5rem 3rem;
  }
  @media (min-width: 58rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 25rem;
    }
  }
  .pair {
    display: flex;
    flex-wrap: wrap;
    gap: 0 2.5rem;
  }
</style>
