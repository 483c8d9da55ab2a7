<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunFormat } from '../../engine/cases/export';
  import type { RunSummary } from '../../engine/runs/read';
  import Dialog from '../components/Dialog.svelte';
  import Download from './Download.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const { run, set, figures } = $derived(summary);
  let choosing = $state(false);

  const FORMATS: [RunFormat, label: string, holds: string, rubricOnly?: true][] = [
    ['xlsx', 'Excel workbook', 'The figures, every answer and every verdict.'],
    ['answers.csv', 'Answers as CSV', 'One row for each answer, with its score.'],
    ['verdicts.csv', 'Verdicts as CSV', 'One row for each criterion, with the reason.', true],
    ['allresults.json', 'simple-evals JSON', 'For other tools, or to import into Locum elsewhere.', true],
  ];
  const isRubric = $derived(figures.kinds.every(({ kind }) => kind === 'rubric'));
</script>

<button type="button" onclick={() => (choosing = true)}>Export</button>
{#if choosing}
  <Dialog title="Export this run" onclose={() => (choosing = false)}>
    {#if set.private}<p>These files hold private cases, and are not encrypted.</p>{/if}
    {#each FORMATS.filter(([, , , rubricOnly]) => isRubric || !rubricOnly) as [format, label, holds] (format)}
      <div class="format">
        <Download
          {label}
          name={format === 'xlsx' ? 'run.xlsx' : `run_${format}`}
          about={{ what: 'Run results', setId: set.id, cases: run.cases }}
          make={() => engine.cases.exportRun(run.id, format)}
        />
        <span class="hint">{holds}</span>
      </div>
    {/each}
    <button type="button" class="quiet" onclick={() => (choosing = false)}>Close</button>
  </Dialog>
{/if}

<style>
  .format {
    display: grid;
    grid-template-columns: 11.5rem 1fr;
    align-items: center;
    gap: 0 1rem;
    margin-block: 0.75rem;
  }
  .format > :global([role='alert']) {
    order: 1;
    grid-column: 1 / -1;
  }
</style>
