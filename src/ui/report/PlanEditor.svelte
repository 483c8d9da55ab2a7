<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../bridge/engine';
  import type { Need } from '../../domain/plan/outcome';
  import { type Plan, PLAN_LIMITS } from '../../domain/plan/plan';
  import { humanise, tagGroup } from '../../domain/words';
  import type { CaseCounts } from '../../engine/plan/case-counts';
  import { HOW_JUDGED } from '../../presentation/pass-marks';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import FileDrop from '../components/FileDrop.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { firstRows, markOf, offerName, offersBeside, type Row, rowOf } from './draft';
  import MarkRow from './MarkRow.svelte';
  import Needs from './Needs.svelte';
  import { unsaved } from './unsaved';

  interface Props {
    setId: string;
    caseCounts: CaseCounts;
    /** The plan in force, if this is a change to it. */
    plan?: Plan;
    hasRuns: boolean;
    ondone(): void;
  }
  let { setId, caseCounts, plan, hasRuns, ondone }: Props = $props();

  const untouched = untrack(() => ({
    intendedUse: plan?.intendedUse ?? '',
    rows: plan?.marks.map(rowOf) ?? firstRows(caseCounts),
    reason: '',
  }));
  const draft = $state(untrack(() => unsaved.get(setId) ?? untouched));
  $effect(() => {
    if (JSON.stringify(draft) === JSON.stringify(untouched)) unsaved.delete(setId);
    else unsaved.set(setId, $state.snapshot(draft));
  });

  const marks = $derived(draft.rows.flatMap((row) => markOf(row) ?? []));
  const needs = new Query(() => engine.report.needs(marks, caseCounts), { live: false });
  const fixing = new Action();
  const loading = new Action();
  /** The marks that these cases cannot meet, while the user is asked about them. */
  let hopeless = $state.raw<Need[]>([]);

  const offers = $derived(offersBeside(draft.rows, caseCounts));
  const groups = $derived(Map.groupBy(offers, ({ subject: { tag } }) => tag && tagGroup(tag)));
  /** A change to the rows makes new offers, and so clears the choice. */
  let adding: Row | undefined = $derived(void offers);

  async function load(file: File): Promise<void> {
    const read = await engine.report.readPlanFor(setId, await file.slice(0, PLAN_LIMITS.bytes * 4).text());
    draft.intendedUse = read.intendedUse;
    draft.rows = read.marks.map(rowOf);
  }

  function close(): void {
    unsaved.delete(setId);
    ondone();
  }

  async function fix(): Promise<void> {
    hopeless = [];
    await engine.report.fixPlan(setId, { intendedUse: draft.intendedUse, marks }, draft.reason);
    close();
  }

  async function check(): Promise<void> {
    hopeless = (await engine.report.needs(marks, caseCounts)).filter(({ fit }) => fit === 'too-few');
    if (hopeless.length === 0) await fix();
  }
</script>

<form
  onsubmit={(event) => {
    event.preventDefault();
    void fixing.run(check);
  }}
>
  <div>
    <Field label="Intended use" hint="Who will use the model, and for what? This opens the report.">
      <textarea
        rows="2"
        dir="auto"
        required
        maxlength={PLAN_LIMITS.words}
        placeholder="Out-of-hours advice for adult patients, in the hospital’s app"
        bind:value={draft.intendedUse}></textarea>
    </Field>
    <fieldset>
      <legend>Pass marks</legend>
      {#each draft.rows as row, index (row)}
        <MarkRow bind:row={draft.rows[index]!} onremove={() => draft.rows.splice(index, 1)} />
      {/each}
      <div class="row">
        <select aria-label="Another pass mark" bind:value={adding}>
          <option value={undefined}>Another pass mark…</option>
          {#each groups as [group, own] (group)}
            <optgroup label={group ? `Score by ${humanise(group).toLowerCase()}` : 'All the cases'}>
              {#each own as offer (offer)}<option value={offer}>{offerName(offer)}</option>{/each}
            </optgroup>
          {/each}
        </select><button type="button" disabled={!adding} onclick={() => draft.rows.push({ ...adding! })}>
          Add
        </button>
      </div>
    </fieldset>
    {#if plan}
      <Field label="Why is the plan changing?" hint="The report shows the change, its date and this reason.">
        <input dir="auto" required maxlength={PLAN_LIMITS.words} bind:value={draft.reason} />
      </Field>
    {/if}
    <Failure of={fixing} />
    <div class="row">
      <button class="primary" disabled={fixing.busy}>Fix the pass marks</button>
      {#if plan}<button type="button" onclick={close}>Keep the plan as it is</button>{/if}
    </div>
    <p class="hint after">
      The plan is dated and frozen. You can change it later, and the change will show.
      {#if hasRuns}The report will say so if it was fixed after the results that it judges.{/if}
    </p>
    <details>
      <summary>Start from a plan file</summary>
      <FileDrop label="Choose a plan file" onfiles={([file]) => loading.run(() => load(file!))} />
      <Failure of={loading} />
    </details>
  </div>
  <section class="card" aria-label="How many cases these marks need">
    <h2>How many cases these marks need</h2>
    <Needs {setId} needs={needs.value ?? []} />
    <p class="hint">{HOW_JUDGED}</p>
  </section>
</form>

{#if hopeless.length > 0}
  <Dialog title="No model could pass on these cases" onclose={() => (hopeless = [])}>
    <Needs {setId} needs={hopeless} />
    <div class="row">
      <button type="button" class="primary" onclick={() => (hopeless = [])}>Go back</button>
      <button type="button" onclick={() => fixing.run(fix)}>Freeze them anyway</button>
    </div>
  </Dialog>
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 1.5rem 3rem;
  }
  @media (min-width: 58rem) {
    form {
      grid-template-columns: minmax(0, 1fr) 27rem;
    }
  }
  section {
    margin: 0;
  }
  select {
    width: 16rem;
  }
  fieldset .row {
    margin-top: 0.25rem;
  }
  .after {
    margin-top: 0.5rem;
  }
</style>
