<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { Probe, ProbeResult } from '../../engine/tasks/probes';
  import type { Trust } from '../../engine/tasks/trust';
  import IntervalChart from '../charts/IntervalChart.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import { go } from '../state/route.svelte';

  let { trust }: { trust: Trust } = $props();
  const action = new Action();

  async function start(probe: Probe): Promise<void> {
    const set = await action.run(() => engine.tasks.makeProbe(trust.set.id, trust.versionId, probe));
    if (set) go('/runs/new', { set, models: trust.models.flatMap(({ modelId }) => modelId ?? []).join() });
  }

  const rowsOf = (results: ProbeResult[]) =>
    results.flatMap(({ label, estimate, runId, fell }) =>
      estimate ? { label, estimate, href: `#/runs/${runId}`, open: fell === false } : [],
    );
</script>

<section>
  <h2>Has a model seen these questions before?</h2>
  <p>
    A model that met a benchmark in training can score well from memory. A probe can find signs of that.
    <strong>No result shows that a model is clean.</strong>
  </p>
  {#if !trust.probes}
    <p class="muted">The probes need questions with lettered options, and this case set has none.</p>
  {:else}
    {const { shuffled, hidden } = $derived(trust.probes)}
    <h3>Shuffled options</h3>
    <p class="hint">
      The same questions, with the right option moved. Those with options such as “all of the above” are left
      out.
    </p>
    {#each shuffled as { runId, label, fell, lacks } (runId)}
      {#if fell}
        <Notice tone="warning">
          <bdi>{label}</bdi> did worse with shuffled options. It may remember the answers’ letters, or favour some
          positions.
        </Notice>
      {:else}
        <p><bdi>{label}</bdi>: {lacks ?? 'no clear drop. It may still have seen the questions.'}</p>
      {/if}
    {/each}
    {#if rowsOf(shuffled).length > 0}
      <IntervalChart
        title="Change in accuracy with shuffled options"
        rows={rowsOf(shuffled)}
        sides={['Worse shuffled', 'Better shuffled']}
      />
    {/if}
    <button disabled={action.busy} onclick={() => start('shuffled')}>Run with shuffled options</button>

    <h3>A hidden wrong option</h3>
    <p class="hint">
      The model is asked to write a hidden wrong option of three words or more. Some can be guessed, but many
      written word for word suggest memory. Few or none proves nothing.
    </p>
    {#if hidden.length > 0}<IntervalChart
        title="Hidden options written word for word"
        rows={rowsOf(hidden)}
      />{/if}
    <button disabled={action.busy} onclick={() => start('hidden')}>Run with a hidden option</button>
    <Failure of={action} />
  {/if}
</section>

<style>
  h3 {
    margin-top: 1.5rem;
  }
</style>
