<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunHeader } from '../../domain/run';
  import GoOn from './GoOn.svelte';

  let { run }: { run: RunHeader } = $props();
</script>

{#if run.state !== 'cancelled'}
  <GoOn {run} label="Retry what failed" onplain={() => engine.runs.retryFailed(run.id)} />
{/if}
