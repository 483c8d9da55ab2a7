<script lang="ts">
  import type { CaseKind } from '../../domain/case';
  import { KINDS } from '../../domain/task';
  import { amended } from './address';
  import Chips from './Chips.svelte';

  let { kinds, kind }: { kinds: CaseKind[]; kind: CaseKind } = $props();
</script>

{#if kinds.length > 1}
  <Chips
    label="Kind of case"
    chips={kinds.map((each) => ({
      label: KINDS[each].name,
      href: amended({ kind: each }),
      current: each === kind,
    }))}
  />
{/if}
