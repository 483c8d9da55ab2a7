<script lang="ts">
  import { refusalOf } from '../../../bridge/downloads';
  import { type Address, size } from '../../../domain/weights';
  import { offersFor } from '../../../domain/weights-catalogue';
  import { probeHardware } from './hardware';
  import { library } from './library.svelte';

  let { ondownload }: { ondownload(address: Address): void } = $props();

  const WHY_NONE = {
    none: 'This browser has no access to a graphics card (WebGPU).',
    software: 'This browser only imitates a graphics card, which is far too slow.',
    limited: 'This computer’s graphics card is below what WebLLM needs.',
    usable: 'This computer has too little memory for the models that Locum can download.',
  };
</script>

{#await probeHardware() then hardware}
  {const offers = $derived(offersFor(hardware))}
  {const refusal = $derived(offers[0] && refusalOf(offers[0].address))}
  {#if offers.length === 0}
    <p class="hint">
      {WHY_NONE[hardware.gpu]} A small model will run on the processor, slowly. Get one as a .gguf file of up to
      3.6 GB, from your IT department or from Hugging Face.
    </p>
  {:else if refusal}
    <p class="hint">{refusal}</p>
  {:else}
    <table>
      <caption class="hint">
        These fit this computer’s memory, and run on its graphics card. They come from huggingface.co and
        raw.githubusercontent.com, which learn nothing of your cases.
      </caption>
      <thead>
        <tr><th>Model</th><th class="numeric">Download</th><th class="numeric">Memory</th><td></td></tr>
      </thead>
      <tbody>
        {#each offers as { label, hint, name, address, downloadBytes, memoryBytes } (name)}
          <tr>
            <th scope="row">{label}<br /><span class="hint">{hint}</span></th>
            <td class="numeric">about {size(downloadBytes)}</td>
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
{/await}

<style>
  caption {
    text-align: start;
  }
  thead td {
    border-bottom: 1px solid var(--line);
  }
</style>
