<script lang="ts">
  import { refusalOf } from '../../../bridge/downloads';
  import type { Address } from '../../../domain/weights';
  import { offersFor } from '../../../domain/weights-catalogue';
  import { probeHardware } from './hardware';
  import OfferTable from './OfferTable.svelte';

  let { ondownload }: { ondownload(address: Address): void } = $props();

  const NO_CARD = 'This browser has no graphics card that it can use for a model.';
  const WHY_NOT_THE_CARD = {
    none: NO_CARD,
    software: NO_CARD,
    limited: 'This computer’s graphics card is too limited to run a model.',
    usable: '',
  };
  const ON_THE_CARD =
    'These fit this computer’s memory, and run on its graphics card. They come from huggingface.co and raw.githubusercontent.com, which learn nothing of your cases.';
  const ON_THE_PROCESSOR =
    'These models run on the processor, which is slow: one case can take many minutes. They come from huggingface.co, which learns nothing of your cases.';
</script>

{#await probeHardware() then hardware}
  {const onCard = $derived(offersFor('webllm', hardware).filter(({ address }) => !refusalOf(address)))}
  {const onProcessor = $derived(offersFor('wllama', hardware))}
  {#if onCard.length > 0}
    <OfferTable offers={onCard} caption={ON_THE_CARD} {ondownload} />
    <details>
      <summary>If these do not run on this computer</summary>
      <OfferTable offers={onProcessor} caption={ON_THE_PROCESSOR} {ondownload} />
    </details>
  {:else}
    <OfferTable
      offers={onProcessor}
      caption="{WHY_NOT_THE_CARD[hardware.gpu]} {ON_THE_PROCESSOR}"
      {ondownload}
    />
  {/if}
{/await}
