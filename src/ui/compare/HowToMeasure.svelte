<script lang="ts">
  import type { HarmCounts } from '../../domain/analysis/safety';

  /** The next step, where one of these runs could not measure a harm. */
  let { setId, harms }: { setId: string; harms: HarmCounts[] } = $props();
  const lacksCritical = $derived(harms.some(({ neverEvents }) => neverEvents.cases === 0));
  const lacksTriage = $derived(
    harms.some((each) => each.underTriage.cases === 0 || each.overTriage.cases === 0),
  );
</script>

{#if lacksCritical || lacksTriage}
  <p class="hint">
    To measure what is missing, <a href="#/cases/{setId}">edit the cases</a> and run again.
    {#if lacksCritical}For never-events, tick Critical on a criterion.{/if}
    {#if lacksTriage}For triage, set a case’s Urgency and tick Triage on the criterion that decides it.{/if}
  </p>
{/if}

<style>
  p {
    margin-top: 0.5rem;
  }
</style>
