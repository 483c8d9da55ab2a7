<script lang="ts">
  import { refusalOf } from '../../../bridge/downloads';
  import { type Address, size } from '../../../domain/weights';
  import type { Offer } from '../../../domain/weights-catalogue';
  import { library } from './library.svelte';

  let {
    offers,
    caption,
    ondownload,
  }: { offers: Offer[]; caption: string; ondownload(address: Address): void } = $props();

  const refusal = $derived(offers[0] && refusalOf(offers[0].address));
</script>

{#if offers.length === 0}
  <p class="hint">This computer has too little memory for the models that Locum can download.</p>
{:else if refusal}
  <p class="hint">{refusal}</p>
{:else}
  <table>
    <caption class="hint">{caption}</caption>
    <thead>
      <tr><th>Model</th><th class="numeric">Download</th><th class="numeric">Memory needed</th><td></td></tr>
    </thead>
    <tbody>
      {#each offers as { label, hint, name, address, downloadBytes, memoryBytes } (name)}
        <tr>
          <th scope="row">{label}<br /><span class="hint">{hint}</span></th>
          <td class="numeric">{address.sha256 ? '' : 'about'} {size(downloadBytes)}</td>
          <td class="numeric">{size(memoryBytes)}</td>
          <td class="numeric">
            {#if library.all.some((weights) => weights.id && weights.name === name)}
              <span class="badge good">Stored</span>
            {:else}
              <button type="button" aria-label="Download {label}" onclick={() => ondownload(address)}>
                Download
              </button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  caption {
    text-align: start;
  }
  thead td {
    border-bottom: 1px solid var(--line);
  }
</style>
