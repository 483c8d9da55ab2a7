<script lang="ts">
  import { intervalChart, type IntervalSpec } from '../../presentation/charts/interval';
  import Figure from './Figure.svelte';

  let spec: IntervalSpec = $props();
</script>

<Figure chart={intervalChart(spec)} />
