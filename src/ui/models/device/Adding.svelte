<script lang="ts">
  import { onDestroy } from 'svelte';
  import { size } from '../../../domain/weights';
  import Failure from '../../components/Failure.svelte';
  import { library } from './library.svelte';

  const { transfer, trying } = $derived(library);
  const reveal = (element: HTMLElement): void => element.scrollIntoView({ block: 'nearest' });
  // A failure is shown on one screen, not on every later one.
  onDestroy(() => (library.error = undefined));
</script>

{#if transfer}
  {const { bytes, total } = $derived(transfer)}
  <div class="card" {@attach reveal}>
    <div class="row spread">
      <span>
        {#if bytes === 0}Starting…
        {:else if bytes === total}Checking the files…
        {:else}Storing the model: {size(bytes)}{total ? ` of ${size(total)}` : ''}{/if}
      </span>
      <button type="button" class="quiet" onclick={() => library.cancel()}>Stop</button>
    </div>
    {#if total}
      <progress aria-label="Storing the model" value={bytes} max={total}></progress>
    {:else}
      <progress aria-label="Storing the model"></progress>
    {/if}
  </div>
{:else if trying}
  <div class="card" role="status" {@attach reveal}>
    Loading {trying} and timing it. A large model takes a few minutes.
    <progress aria-label="Trying the model"></progress>
  </div>
{:else if library.error}
  <div {@attach reveal}><Failure of={library} /></div>
{/if}

<style>
  .card {
    max-width: 40rem;
    margin-block: 0.75rem;
  }
</style>
