<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../../bridge/engine';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import FileDrop from '../../components/FileDrop.svelte';
  import NumberInput from '../../components/NumberInput.svelte';
  import { Action } from '../../state/action.svelte';
  import type { RunForm } from './form.svelte';

  let { form }: { form: RunForm } = $props();
  const action = new Action();
  // A cap that comes from an earlier run should be seen.
  const isCapped = untrack(() => form.spendingCap !== null);

  async function useTemplate([file]: File[]): Promise<void> {
    form.template = await action.run(async () =>
      engine.runs.recogniseTemplate(await file!.slice(0, 1e6).text()),
    );
  }
</script>

<details open={isCapped}>
  <summary>More options</summary>
  <Field label="Spending cap, in dollars" hint="The run pauses before it would spend more.">
    <NumberInput placeholder="None" bind:value={form.spendingCap} />
  </Field>
  <Field label="Seed" hint="The same seed picks the same random cases.">
    <NumberInput bind:value={form.seed} />
  </Field>

  <fieldset>
    <legend>For large runs</legend>
    {#if form.version?.kinds.rubric}
      <label class="choice">
        <input
          type="checkbox"
          disabled={Boolean(form.template)}
          bind:checked={
            () => form.mode === 'quick' && !form.template, (quick) => (form.mode = quick ? 'quick' : 'each')
          }
        />
        <span>
          Quick grading<br /><span class="hint">
            One call for each case. That is less accurate, so a tenth of the cases (at least 30) are also
            graded in full, and the score is corrected by them. Safety criteria are always graded one by one.
          </span>
        </span>
      </label>
    {/if}
    <label class="choice">
      <input type="checkbox" disabled={form.entrants < 2 || form.batch} bind:checked={form.stopEarly} />
      <span>
        Stop when the answer is clear<br /><span class="hint">
          For two or more models. Cases with a safety criterion are always run.
        </span>
      </span>
    </label>
    <label class="choice">
      <input type="checkbox" bind:checked={form.batch} />
      <span>
        Use batch files<br /><span class="hint">
          Carry the calls to a cluster, or to a vendor’s half-price batch service, and bring the results back.
        </span>
      </span>
    </label>
  </fieldset>

  {#if form.version?.kinds.rubric}
    <fieldset>
      <legend>Match HealthBench’s published set-up</legend>
      {#if form.template}
        <p>
          <span class="badge good">Template recognised</span>
          Each model gets the published system message, temperature 0.5 and 2,048 tokens, and a reasoning model
          none of them. The published grader was gpt-4.1-2025-04-14.
          <button type="button" class="quiet" onclick={() => (form.template = undefined)}>
            Use Locum’s prompt
          </button>
        </p>
      {:else}
        <FileDrop
          label="Choose the publisher’s grader template"
          hint="The file healthbench_eval.py from openai/simple-evals, or the template’s text"
          onfiles={useTemplate}
        />
        <Failure of={action} />
      {/if}
    </fieldset>
  {/if}
</details>
