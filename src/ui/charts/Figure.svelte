<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { type Chart, WIDTH } from '../../presentation/charts/svg';
  import Failure from '../components/Failure.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';
  import FigureTable from './FigureTable.svelte';
  import { pngOf, svgOf } from './save-chart';

  let { chart }: { chart: Chart } = $props();
  let tabled = $state(false);
  const isNarrow = new MediaQuery(`max-width: ${WIDTH}px`);
  const action = new Action();

  const save = (type: 'svg' | 'png') =>
    action.run(async () => {
      const blob = type === 'svg' ? svgOf(chart) : await pngOf(chart);
      await saveFile(blob, `Locum chart.${type}`, { what: 'Chart' });
    });
</script>

<figure>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- the chart functions escape all text -->
  {@html isNarrow.current ? chart.narrow() : chart.svg}
  <div class="tools" role="group" aria-label={chart.title}>
    <button type="button" class="quiet" aria-expanded={tabled} onclick={() => (tabled = !tabled)}>
      {tabled ? 'Hide table' : 'Show table'}
    </button>
    <button type="button" class="quiet" onclick={() => save('svg')}>Save as SVG</button>
    <button type="button" class="quiet" onclick={() => save('png')}>Save as PNG</button>
  </div>
  <Failure of={action} />
  {#if tabled}<FigureTable table={chart.table} label={chart.title} />{/if}
</figure>

<style>
  figure {
    margin: 0.5rem 0 1rem;
    break-inside: avoid;
  }
  figure > :global(svg) {
    display: block;
    width: 100%;
    max-width: 68rem;
    height: auto;
    font-variant-numeric: tabular-nums;
  }
  figure :global(svg a:is(:hover, :focus-visible) rect) {
    fill: var(--accent);
    fill-opacity: 0.1;
  }
  .tools {
    display: flex;
    gap: 0.25rem;
  }
  button.quiet {
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: normal;
  }
  @media print {
    .tools {
      display: none;
    }
  }
</style>
