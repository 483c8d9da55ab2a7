<script lang="ts">
  import type { Named } from '../../domain/analysis/comparison';
  import type { Caution } from '../../domain/caution';
  import { cautionText } from '../../presentation/cautions';
  import Notice from '../components/Notice.svelte';
  import { casesHref } from '../runs/filter';

  /** Give `runs` where the cautions are about several. */
  let { cautions, runs }: { cautions: Caution[]; runs?: Named[] } = $props();

  function linkOf(caution: Caution): [href: string, label: string] | undefined {
    if (caution.code === 'safety-disputed') return [`#/review/${caution.reviewId}/disputes`, 'Settle it'];
    const { code, runIds } = caution;
    if (runIds.length !== 1) return undefined;
    if (code === 'refused' || code === 'cut-off')
      return [casesHref(runIds[0]!, { show: code }), 'Read the answers'];
    if (code === 'empty' || code === 'unscored')
      return [casesHref(runIds[0]!, { show: code }), 'See the cases'];
  }
</script>

{#snippet said(caution: Caution)}
  {const link = $derived(linkOf(caution))}
  {cautionText(caution, runs)}
  {#if link}<a href={link[0]}>{link[1]}</a>{/if}
{/snippet}

{#each cautions as caution, index (index)}
  {#if caution.tone === 'info'}
    <p>{@render said(caution)}</p>
  {:else}
    <Notice tone={caution.tone}>{@render said(caution)}</Notice>
  {/if}
{/each}

<style>
  p {
    margin-bottom: 0.4rem;
  }
</style>
