<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunSummary } from '../../engine/runs/read';
  import Failure from '../components/Failure.svelte';
  import { Query } from '../state/query.svelte';
  import CheckNotice from './CheckNotice.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const id = $derived(summary.run.id);
  const query = new Query(() => engine.review.graderCheck(id));
</script>

<Failure of={query} />
{#if query.value}<CheckNotice runId={id} check={query.value} />{/if}
