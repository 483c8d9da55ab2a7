<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunHeader } from '../../domain/run';
  import Failure from '../components/Failure.svelte';
  import { Action } from '../state/action.svelte';

  let { run }: { run: RunHeader } = $props();
  const action = new Action();
</script>

{#if run.state !== 'cancelled'}
  <button disabled={action.busy} onclick={() => action.run(() => engine.runs.retryFailed(run.id))}>
    Retry what failed
  </button>
{/if}
<Failure of={action} />
