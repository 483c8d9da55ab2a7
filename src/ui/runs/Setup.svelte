<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { setupFacts } from '../../domain/setup';
  import type { RunSummary } from '../../engine/runs/read';
  import Confirm from '../components/Confirm.svelte';
  import { go } from '../state/route.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const { run, set, figures } = $derived(summary);

  async function remove(): Promise<void> {
    await engine.runs.remove(run.id);
    go('/runs');
  }
</script>

<p class="muted">A run is frozen: later changes to the cases or the models do not alter it.</p>
<dl class="facts">
  {#each setupFacts(run, set, figures.dollars) as [name, value] (name)}
    <dt>{name}</dt>
    <dd dir="auto">{value}</dd>
  {/each}
</dl>
<section>
  <Confirm label="Delete this run" question="Delete this run?" onconfirm={remove}>
    Its answers, verdicts and ratings are deleted for good. The cases stay.
  </Confirm>
</section>

<style>
  dd {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
</style>
