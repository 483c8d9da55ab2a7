<script lang="ts">
  import { MOST_RUNS } from '../../domain/analysis/comparison';
  import { route } from '../state/route.svelte';
  import Comparison from './Comparison.svelte';
  import Picker from './Picker.svelte';

  const view = $derived(route.parts[1] ?? 'summary');
  // A string, so that a change to any other parameter does not read the comparison again.
  const chosen = $derived(route.query.get('runs') ?? '');
  const ids = $derived([...new Set(chosen.split(',').filter(Boolean))]);
</script>

{#if view === 'quick'}
  {#await import('./quick/Quick.svelte') then { default: Quick }}<Quick />{/await}
{:else if view === 'choose' || ids.length < 2 || ids.length > MOST_RUNS}
  <Picker {ids} />
{:else}
  {#key chosen}<Comparison {ids} {view} />{/key}
{/if}
