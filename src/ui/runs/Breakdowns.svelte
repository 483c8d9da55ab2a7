<script lang="ts">
  import type { KindFigures } from '../../domain/figures';
  import { humanise, tagGroup } from '../../domain/words';
  import { tagChart, tagGroupsOf } from '../../presentation/figures';
  import IntervalChart from '../charts/IntervalChart.svelte';
  import { casesHref } from './filter';

  let { runId, figures }: { runId: string; figures: KindFigures } = $props();

  const MAIN: Record<string, string> = {
    theme: 'What kind of conversation it was. Each row is the score of that theme’s cases.',
    axis: 'What the criteria ask for. Each row counts only the criteria of that kind.',
  };

  const groups = $derived(tagGroupsOf(figures));
  const others = $derived(groups.filter((group) => !Object.hasOwn(MAIN, group)));
  let chosen = $state<string>();
  const casesIn = (group: string): number =>
    figures.tags.reduce((total, [tag, { n }]) => total + (tagGroup(tag) === group ? n : 0), 0);
  const other = $derived(
    chosen ??
      others.toSorted((a, b) => Number(a === 'level') - Number(b === 'level') || casesIn(b) - casesIn(a))[0],
  );
</script>

{#snippet chart(group: string)}
  <IntervalChart
    {...tagChart(figures, group, (tag) => casesHref(runId, { tag, kind: figures.kind, show: 'scored' }))}
  />
{/snippet}

{#each Object.entries(MAIN).filter(([group]) => groups.includes(group)) as [group, hint] (group)}
  <section>
    <h2>By {group}</h2>
    <p class="hint">
      {figures.testsGrader
        ? 'Each row is the grader’s macro F1 on those cases.'
        : figures.kind === 'rubric'
          ? hint
          : ''} Click a row to read its cases.
    </p>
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
