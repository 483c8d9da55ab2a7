<script lang="ts">
  import type { ReviewFindings } from '../../domain/review/findings';
  import { number } from '../../domain/words';
  import IntervalChart from '../charts/IntervalChart.svelte';

  let { findings }: { findings: ReviewFindings } = $props();
  const { models, preferences, reviewId } = $derived(findings);
  const href = $derived(`#/review/${reviewId}/ratings`);
  const names = $derived(models.map(({ label }) => label));
</script>

{#if preferences.length > 0}
  <section>
    <h2>Which was preferred</h2>
    <p class="hint">
      The share of cases that one model won, less the share that the other won. A hollow dot may be chance.
    </p>
    <IntervalChart
      title="Lead in cases won, in points"
      sides={[`${names[0]} preferred`, `${names[1]} preferred`]}
      columns={[names[0]!, 'No difference', names[1]!]}
      rows={preferences.map(({ axis, lead, split, preferred }) => ({
        label: axis,
        estimate: lead,
        href,
        open: !preferred,
        cells: split.map(number),
      }))}
    />
  </section>
{/if}
{#each models.filter(({ faults }) => faults.length > 0) as { label, faults } (label)}
  <section>
    <h2><bdi>{label}</bdi>: share of answers with each fault</h2>
    <IntervalChart
      title="{label}: share of answers with each fault"
      measure="Share"
      rows={faults.map(({ name, share }) => ({ label: name, estimate: share, href }))}
    />
  </section>
{/each}
<p class="hint">
  Where reviewers differ on a case, it is split between their replies until it is adjudicated.
</p>
