<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunComparison } from '../../domain/findings';
  import { KINDS } from '../../domain/task';
  import { historyChart } from '../../presentation/history';
  import Figure from '../charts/Figure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { runHref } from './address';
  import RunAgain from './RunAgain.svelte';

  let { result }: { result: RunComparison } = $props();
  const { kind } = $derived(result);
  const latest = $derived(result.runs.toSorted((a, b) => a.run.createdAt - b.run.createdAt).at(-1)!);
  const setId = $derived(latest.set.id);
  const query = new Query(() => engine.compare.history(setId, kind));
</script>

<section>
  <h2>Every finished run on <bdi>{latest.set.name}</bdi></h2>
  <p class="hint">
    A line joins one model’s runs only where the cases and the grading were the same. Runs of one day may sit
    on top of each other; the table lists them all.
  </p>
  <Loaded {query}>
    {#snippet children(tracks)}
      {#if tracks.length > 0}
        <Figure chart={historyChart(tracks, KINDS[kind].headline, runHref)} />
      {:else}
        <p class="muted">No run has finished with a score yet.</p>
      {/if}
    {/snippet}
  </Loaded>
</section>
<RunAgain like={latest} {kind} />
