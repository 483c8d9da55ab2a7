<script lang="ts">
  import { type HarmCounts, type HarmKind, HARMS } from '../../domain/analysis/safety';
  import { harmCount, harmRate } from '../../presentation/safety';
  import { safetyHref } from './address';

  let { runId, kind, harms }: { runId: string; kind: HarmKind; harms: HarmCounts } = $props();
  const harm = $derived(harms[kind]);
</script>

{#if harm.failed + harm.unknown > 0}
  <a class={harm.failed > 0 ? 'failed' : 'unknown'} href={safetyHref(runId, kind)}>{harmCount(harm)}</a>
{:else}
  <b class={{ muted: harm.cases === 0 }}>{harmCount(harm)}</b>
{/if}
<span class="hint">{harm.cases === 0 ? HARMS[kind].lacking : harmRate(harm)}</span>

<style>
  a,
  b {
    font-weight: 600;
  }
  .failed {
    color: var(--danger);
  }
  .unknown {
    color: var(--warning);
  }
  span {
    display: block;
  }
</style>
