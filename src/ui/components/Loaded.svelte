<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import type { Query } from '../state/query.svelte';
  import Notice from './Notice.svelte';

  let { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.error}
  <Notice tone="danger">{query.error}</Notice>
{:else if query.value === undefined}
  <p class="muted" role="status">Loading…</p>
{:else}
  {@render children(query.value)}
{/if}

<style>
  p {
    animation: late 0.3s steps(1);
  }
  @keyframes late {
    from {
      visibility: hidden;
    }
  }
</style>
