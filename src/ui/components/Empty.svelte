<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<div>
  <h2>{title}</h2>
  {@render children()}
</div>

<style>
  div {
    display: grid;
    justify-items: center;
    padding: 3rem 1.5rem;
    border-radius: var(--radius);
    background: var(--panel);
    text-align: center;
  }
  div > :global(p) {
    max-width: 36rem;
    color: var(--muted);
  }
</style>
