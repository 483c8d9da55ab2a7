<script lang="ts">
  import { publishedFor } from '../../domain/analysis/published';
  import type { RunSummary } from '../../engine/runs/read';
  import PublishedScores from './PublishedScores.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const { set, run, figures } = $derived(summary);
  const published = $derived(publishedFor(set.benchmark, [{ run, scored: figures.scored }]));
</script>

{#if published}<PublishedScores {published} />{/if}
