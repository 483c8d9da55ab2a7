<script lang="ts">
  import type { CaseKind } from '../../domain/case';
  import type { RunSummary } from '../../engine/runs/read';
  import { route } from '../state/route.svelte';
  import KindChips from './KindChips.svelte';
  import LengthAndCost from './LengthAndCost.svelte';
  import Reliability from './Reliability.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const id = $derived(summary.run.id);
  const kinds = $derived(summary.figures.kinds.map(({ kind }) => kind).filter((kind) => kind !== 'open'));
  const kind: CaseKind = $derived(
    kinds.find((each) => each === route.query.get('kind')) ?? kinds[0] ?? 'open',
  );
</script>

<KindChips {kinds} {kind} />
{#key kind}
  <Reliability ids={[id]} {kind} />
  <LengthAndCost ids={[id]} {kind} />
{/key}
