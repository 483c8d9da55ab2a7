<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { KindFigures } from '../../domain/figures';
  import type { RunFindings } from '../../domain/findings';
  import { coverageChart, type Selection } from '../../presentation/task-results';
  import Figure from '../charts/Figure.svelte';
  import FigureTable from '../charts/FigureTable.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import CaseLines from './CaseLines.svelte';
  import Folded from './Folded.svelte';
  import Matrix from './Matrix.svelte';

  let { summary, figures }: { summary: RunFindings; figures: KindFigures } = $props();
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
