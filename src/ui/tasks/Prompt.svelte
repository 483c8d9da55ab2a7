<script lang="ts">
  import type { Turn } from '../../domain/case';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';

  let { label, read }: { label: string; read: () => Promise<Turn[]> } = $props();
  const query = new Query(() => read(), { live: false });
  const textOf = (turns: Turn[]): string =>
    turns.map(({ role, content }) => (turns.length > 1 ? `[${role}]\n${content}` : content)).join('\n\n');
</script>

<Loaded {query}>
  {#snippet children(turns)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre dir="auto" role="region" aria-label={label} tabindex="0">{textOf(turns)}</pre>
  {/snippet}
</Loaded>

<style>
  pre {
    max-height: 16rem;
    margin-block: 0.25rem;
    overflow-y: auto;
    white-space: pre-wrap;
  }
</style>
