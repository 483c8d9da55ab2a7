<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../bridge/engine';
  import { HOW_JUDGED } from '../../domain/plan/outcome';
  import { type Plan, PLAN_LIMITS } from '../../domain/plan/plan';
  import { humanise, tagGroup, tagName } from '../../domain/words';
  import type { Census } from '../../engine/plan/census';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import FileDrop from '../components/FileDrop.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { blankRow, firstRows, markOf, nameOf, rowOf, subjectsIn } from './draft';
  import MarkRow from './MarkRow.svelte';
  import Needs from './Needs.svelte';

  interface Props {
    setId: string;
    census: Census;
    /** The plan in force, if this is a change to it. */
    plan?: Plan;
    hasRuns: boolean;
    ondone(): void;
  }
  let { setId, census, plan, hasRuns, ondone }: Props = $props();

  let intendedUse = $state(untrack(() => plan?.intendedUse ?? ''));
  let rows = $state(untrack(() => plan?.marks.map(rowOf) ?? firstRows(census)));
  let reason = $state('');
  const marks = $derived(rows.flatMap((row) => markOf(row) ?? []));
  const needs = new Query(() => engine.report.needs(marks, census), { live: false });
  const fixing = new Action();
  const loading = new Action();

  const { main, tagged } = $derived(subjectsIn(census));
  const subjects = $derived([...main, ...tagged]);

  let adding = $state('');

  function add(): void {
    rows.push(blankRow(subjects[Number(adding)]!));
    adding = '';
  }

  async function load(file: File): Promise<void> {
    const read = await engine.report.readPlanFor(setId, await file.slice(0, PLAN_LIMITS.bytes * 4).text());
    intendedUse = read.intendedUse;
    rows = read.marks.map(rowOf);
  }

  async function fix(): Promise<void> {
    await engine.report.fixPlan(setId, { intendedUse, marks }, reason);
    ondone();
  }
</script>

<form
  onsubmit={(event) => {
    event.preventDefault();
    void fixing.run(fix);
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
        bind:value={intendedUse}></textarea>
    </Field>
    <fieldset>
      <legend>Pass marks</legend>
      {#each rows as row, index (row)}
        <MarkRow bind:row={rows[index]!} onremove={() => rows.splice(index, 1)} />
      {/each}
      <div class="row">
        <select aria-label="Another pass mark" bind:value={adding}>
          <option value="">Another pass mark…</option>
          {#each main as subject, index (index)}<option value={index}>{nameOf(subject)}</option>{/each}
          {#each Map.groupBy(tagged, ({ tag }) => tagGroup(tag!)) as [group, own] (group)}
            <optgroup label="Score by {humanise(group).toLowerCase()}">
              {#each own as subject (subject)}
                <option value={subjects.indexOf(subject)}>
                  {subject.kind ? nameOf(subject) : tagName(subject.tag!)}
                </option>
              {/each}
            </optgroup>
          {/each}
        </select><button type="button" disabled={adding === ''} onclick={add}>Add</button>
      </div>
    </fieldset>
    {#if plan}
      <Field label="Why is the plan changing?" hint="The report shows the change, its date and this reason.">
        <input dir="auto" required maxlength={PLAN_LIMITS.words} bind:value={reason} />
      </Field>
    {/if}
    <Failure of={fixing} />
    <div class="row">
      <button class="primary" disabled={fixing.busy}>Fix the pass marks</button>
      {#if plan}<button type="button" onclick={ondone}>Keep the plan as it is</button>{/if}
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
    <Needs needs={needs.value ?? []} />
    <p class="hint">{HOW_JUDGED}</p>
  </section>
</form>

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
