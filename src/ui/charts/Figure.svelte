<script lang="ts">
  import type { Chart } from '../../domain/charts/svg';
  import FigureTable from './FigureTable.svelte';
  import { pngOf, save, svgOf } from './save-chart';

  let { chart }: { chart: Chart } = $props();
  let tabled = $state(false);
</script>

<figure>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- the chart functions escape all text -->
  {@html chart.svg}
  <div class="tools" role="group" aria-label={chart.title}>
    <button type="button" aria-expanded={tabled} onclick={() => (tabled = !tabled)}>
      {tabled ? 'Hide table' : 'Show table'}
    </button>
    <button type="button" onclick={() => save(svgOf(chart), `${chart.title}.svg`)}>Save as SVG</button>
    <button type="button" onclick={async () => save(await pngOf(chart), `${chart.title}.png`)}>
      Save as PNG
    </button>
  </div>
  {#if tabled}<FigureTable table={chart.table} label={chart.title} />{/if}
</figure>

<style>
  figure {
    margin: 1rem 0;
    break-inside: avoid;
  }
  figure > :global(svg) {
    display: block;
    width: 100%;
    max-width: 50rem;
    height: auto;
    font-variant-numeric: tabular-nums;
  }
  figure :global(svg a:is(:hover, :focus-visible) rect) {
    fill: var(--accent);
    fill-opacity: 0.1;
  }
  .tools {
    display: flex;
    gap: 0.75rem;
  }
  button {
    min-height: 1.75rem;
    padding: 0 0.25rem;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: normal;
    text-decoration: underline;
    cursor: pointer;
  }
  @media print {
    .tools {
      display: none;
    }
  }
</style>
