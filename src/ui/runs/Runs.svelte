<script lang="ts">
  import { route } from '../state/route.svelte';
  import CaseView from './CaseView.svelte';
  import NewRun from './new/NewRun.svelte';
  import Run from './Run.svelte';
  import RunList from './RunList.svelte';

  const id = $derived(route.parts[1]);
  const tab = $derived(route.parts[2]);
  const position = $derived(route.parts[3]);
</script>

{#key `${id}/${position}`}
  {#if !id}
    <RunList />
  {:else if id === 'new'}
    <NewRun />
  {:else if position}
    <CaseView {id} position={Number(position)} />
  {:else}
    <Run {id} {tab} />
  {/if}
{/key}
