<script lang="ts">
  import { KINDS } from '../../domain/task';
  import { humanise, tagGroup, tagName } from '../../domain/words';
  import type { KindFigures } from '../../engine/runs/figures';
  import IntervalChart from '../charts/IntervalChart.svelte';
  import { casesHref } from './filter';

  let { runId, figures }: { runId: string; figures: KindFigures } = $props();

  const MAIN: Record<string, string> = {
    theme: 'What kind of conversation it was. Each row is the score of that theme’s cases.',
    axis: 'What the criteria ask for. Each row counts only the criteria of that kind.',
  };
  const MOST_ROWS = 60;

  const groups = $derived(Map.groupBy(figures.tags, ([tag]) => tagGroup(tag)));
  const others = $derived([...groups.keys()].filter((group) => !Object.hasOwn(MAIN, group)));
  let chosen = $state<string>();
  const other = $derived(chosen ?? others[0]);
</script>

{#snippet chart(group: string)}
  {const all = $derived(groups.get(group) ?? [])}
  <IntervalChart
    title="{KINDS[figures.kind].headline} by {humanise(group).toLowerCase()}"
    rows={all
      .toSorted(([, a], [, b]) => b.n - a.n)
      .slice(0, MOST_ROWS)
      .sort(([, a], [, b]) => b.value - a.value)
      .map(([tag, estimate]) => ({ label: tagName(tag), estimate, href: casesHref(runId, { tag }) }))}
  />
  {#if all.length > MOST_ROWS}<p class="hint">The {MOST_ROWS} commonest of {all.length} are shown.</p>{/if}
{/snippet}

{#each Object.entries(MAIN).filter(([group]) => groups.has(group)) as [group, hint] (group)}
  <section>
    <h2>By {group}</h2>
    <p class="hint">{hint} Click a row to read its cases.</p>
    {@render chart(group)}
  </section>
{/each}

{#if other}
  <section>
    <div class="row">
      <h2>By tag</h2>
      <select aria-label="Tag" value={other} onchange={(event) => (chosen = event.currentTarget.value)}>
        {#each others as group (group)}<option value={group}>{humanise(group)}</option>{/each}
      </select>
    </div>
    {@render chart(other)}
  </section>
{/if}

<style>
  .row h2 {
    margin: 0;
  }
</style>
