<script lang="ts">
  import { route } from '../state/route.svelte';
  import Editor from './Editor.svelte';
  import Kinds from './Kinds.svelte';
  import ModelList from './ModelList.svelte';

  const id = $derived(route.parts[1]);
  const step = $derived(route.parts[2]);
</script>

{#key `${id}/${step}`}
  {#if !id}
    <ModelList />
  {:else if id !== 'new'}
    <Editor {id} isCopy={step === 'copy'} />
  {:else if step}
    <Editor kind={step} />
  {:else}
    <Kinds />
  {/if}
{/key}
