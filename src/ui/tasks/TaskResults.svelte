<script lang="ts">
  import type { KindFigures } from '../../engine/runs/figures';
  import type { RunSummary } from '../../engine/runs/read';

  let { summary, figures }: { summary: RunSummary; figures: KindFigures } = $props();
</script>
