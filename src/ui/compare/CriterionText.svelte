<script lang="ts">
  import { type Criterion, isTriage } from '../../domain/case';
  import { weight } from '../../domain/words';

  let { criterion }: { criterion: Criterion } = $props();
</script>

<div dir="auto">{criterion.text}</div>
<span class="hint">{weight(criterion.points)}</span>
{#if criterion.critical}<span class="badge danger">Critical</span>{/if}
{#if isTriage(criterion)}<span class="badge warning">Triage</span>{/if}

<style>
  div {
    font-weight: normal;
    overflow-wrap: anywhere;
  }
</style>
