<script lang="ts">
  import type { RunSummary } from '../../engine/runs/read';

  let { summary }: { summary: RunSummary } = $props();
</script>
