<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { Named } from '../../domain/analysis/comparison';
  import { tagName } from '../../domain/words';
  import type { PairRef } from '../../engine/compare/pair';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { listingIn } from '../runs/filter';
  import { Query } from '../state/query.svelte';
  import { route } from '../state/route.svelte';
  import { amended, offsetIn, PAGE_SIZE, viewHref } from './address';
  import Chips from './Chips.svelte';
  import PairTable from './PairTable.svelte';

  let { pair, sides, tags }: { pair: PairRef; sides: readonly [Named, Named]; tags: string[] } = $props();
  const tag = $derived(listingIn(tags).tag);
  const outcome = $derived(
    (['wins', 'ties', 'losses'] as const).find((each) => each === route.query.get('outcome')),
  );
  const query = new Query(() => engine.compare.pairCases(pair, { tag, outcome }, offsetIn(), PAGE_SIZE));
  const choices = $derived([
    [undefined, 'All'],
    ['losses', `${sides[0].label} higher`],
    ['wins', `${sides[1].label} higher`],
    ['ties', 'Tied'],
  ] as const);
</script>

<Page
  title={tag ? tagName(tag) : 'Case by case'}
  tab="Compare"
  lead="The widest gaps come first. Open a case to read the two answers side by side."
  back={{ href: viewHref('summary'), label: 'Comparison' }}
>
  <Chips
    label="Outcome"
    chips={choices.map(([each, label]) => ({
      label,
      href: amended({ outcome: each }),
      current: each === outcome,
    }))}
  />
  <Loaded {query}>
    {#snippet children(page)}<PairTable {sides} {...page} />{/snippet}
  </Loaded>
</Page>
