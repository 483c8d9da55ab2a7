<script lang="ts">
  import type { Snippet } from 'svelte';
  import { engine } from '../../bridge/engine';
  import type { Findings } from '../../domain/findings';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';

  let { ids, children }: { ids: string[]; children: Snippet<[Findings]> } = $props();
  // A string, so that an equal list does not read them again.
  const asked = $derived(ids.join());
  const query = new Query(() => engine.findings.of(asked.split(',')));
</script>

<Loaded {query} {children} />
