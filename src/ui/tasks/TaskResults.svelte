<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { KindFigures } from '../../domain/figures';
  import { coverageChart, type Selection } from '../../domain/task-results';
  import type { RunSummary } from '../../engine/runs/read';
  import Figure from '../charts/Figure.svelte';
  import FigureTable from '../charts/FigureTable.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import CaseLines from './CaseLines.svelte';
  import Folded from './Folded.svelte';
  import Matrix from './Matrix.svelte';

  let { summary, figures }: { summary: RunSummary; figures: KindFigures } = $props();
  const runId = $derived(summary.run.id);
  const kind = $derived(figures.kind);
  const query = new Query(() => engine.tasks.sections(runId, kind));
  let cell = $state.raw<[string, string]>();
</script>

{#snippet cases(selection: Selection)}
  <CaseLines {runId} read={(offset) => engine.tasks.selected(runId, kind, selection, offset)} />
{/snippet}

<Loaded {query}>
  {#snippet children(sections)}
    {#each sections.flatMap(({ warning }) => warning ?? []) as warning (warning)}
      <div class="warning"><Notice tone="warning">{warning}</Notice></div>
    {/each}
    {#each sections as { title, says, hint, table, matrix, curve, lists = [] } (title)}
      <section>
        <h3>{title}</h3>
        {#if says}<p>{says}</p>{/if}
        {#if hint}<p class="hint">{hint}</p>{/if}
        {#if curve}<Figure chart={coverageChart(curve)} />{/if}
        {#if table}<FigureTable {table} label={title} />{/if}
        {#if matrix}
          <Matrix {matrix} bind:cell />
          {#key cell}{#if cell}{@render cases(cell)}{/if}{/key}
        {/if}
        {#each lists as { label, selection } (label)}
          <Folded {label}>{@render cases(selection)}</Folded>
        {/each}
      </section>
    {/each}
    {#if sections.length > 0 && figures === summary.figures.kinds.at(-1)}
      <p class="row">
        <a class="button" href={href('/tasks', { run: runId })}>This model across all tasks</a>
        <a class="button" href={href(`/tasks/trust/${summary.set.id}`)}>
          Can this benchmark still be trusted?
        </a>
      </p>
    {/if}
  {/snippet}
</Loaded>

<style>
  /* It belongs to the score's section, just above. */
  .warning {
    margin-top: -1.25rem;
  }
</style>
