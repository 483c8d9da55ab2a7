<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../bridge/engine';
  import { type FixedPlan, historyOf } from '../../domain/plan/plan';
  import { dateTime } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { saveFile } from '../privacy/save-file';
  import WithFindings from '../results/WithFindings.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import Needs from './Needs.svelte';
  import PassMarks from './PassMarks.svelte';
  import PlanEditor from './PlanEditor.svelte';
  import { unsaved } from './unsaved';

  let { setId, runIds }: { setId: string; runIds: string[] } = $props();
  const query = new Query(async () => {
    const [versions, caseCounts] = await Promise.all([
      engine.report.plansOf(setId),
      engine.report.caseCounts(setId),
    ]);
    return {
      versions,
      caseCounts,
      needs: await engine.report.needs(versions.at(-1)?.marks ?? [], caseCounts),
    };
  });
  const action = new Action();
  let changing = $state(untrack(() => unsaved.has(setId)));
  // Whoever came from setting up a run goes back to it as it was addressed.
  const newRun = $derived(
    href('/runs/new', { ...Object.fromEntries(route.query), runs: undefined, set: setId }),
  );

  async function save(plan: FixedPlan): Promise<void> {
    const file = new Blob([await engine.report.writePlan(plan)], { type: 'application/json' });
    await saveFile(file, 'locum-plan.json', { what: 'Plan', setId });
  }
</script>

<Loaded {query}>
  {#snippet children({ versions, caseCounts, needs })}
    {const plan = $derived(versions.at(-1))}
    {#if !plan || changing}
      <PlanEditor {setId} {caseCounts} {plan} hasRuns={runIds.length > 0} ondone={() => (changing = false)} />
    {:else}
      <h2>Intended use</h2>
      <p class="use" dir="auto">{plan.intendedUse}</p>
      <h2>Pass marks</h2>
      <p class="hint">Fixed on {dateTime(plan.fixedAt)}. They judge every run on these cases.</p>
      <Needs {setId} {needs} />
      <div class="row">
        <a class="button primary" href={newRun}>Start a run</a>
        <button onclick={() => (changing = true)}>Change the plan</button>
        <button onclick={() => action.run(() => save(plan))}>Save as a file</button>
      </div>
      <Failure of={action} />
      {#if runIds.length > 0}<WithFindings ids={runIds}>
          {#snippet children(findings)}<PassMarks {findings} title="How the runs did" />{/snippet}
        </WithFindings>{/if}
      {#if versions.length > 1}
        <section>
          <h2>History</h2>
          {#each historyOf(versions).toReversed() as { heading, lines } (heading)}
            <h3>{heading}</h3>
            <ul>
              {#each lines as line, index (index)}<li dir="auto">{line}</li>{/each}
            </ul>
          {/each}
        </section>
      {/if}
    {/if}
  {/snippet}
</Loaded>

<style>
  .use {
    margin-bottom: 1.5rem;
    white-space: pre-line;
  }
  ul {
    margin-top: 0;
  }
</style>
