<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { PairRef } from '../../engine/compare/pair';
  import Conversation from '../components/Conversation.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import SideBySide from './SideBySide.svelte';

  let { pair }: { pair: PairRef } = $props();
  const numbers = (name: string): number[] => route.query.get(name)?.split(',').map(Number) ?? [];
  const query = new Query(() => engine.compare.sideBySide(pair, numbers('at') as [number, number]));
  const back = $derived.by(() => {
    const { list, at, tries, criterion, ...rest } = Object.fromEntries(route.query);
    return href(`/compare/${list === 'cases' ? 'cases' : 'changes'}`, rest);
  });
</script>

<Loaded {query}>
  {#snippet children({ item, sides })}
    <Page title="Case {item.id}" tab="Compare" back={{ href: back, label: 'Back to the list' }}>
      <Conversation turns={item.conversation} />
      <SideBySide {item} {sides} repeats={numbers('tries')} focus={numbers('criterion')[0]} />
    </Page>
  {/snippet}
</Loaded>
