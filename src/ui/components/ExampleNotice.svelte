<script lang="ts">
  import type { CaseSet } from '../../domain/case';

  let { set }: { set: Pick<CaseSet, 'benchmark'> } = $props();
</script>

{#if set.benchmark === 'example'}
  <p class="hint">
    <span class="badge warning">Example</span>
    Model-written cases and answers, with model-labelled verdicts. Not clinically validated.
  </p>
{/if}
