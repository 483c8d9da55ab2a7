<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: 'info' | 'good' | 'warning' | 'danger';
    children: Snippet;
  }
  let { tone = 'info', children }: Props = $props();
</script>

<div role={tone === 'danger' ? 'alert' : undefined} style:--tone="var(--{tone === 'info' ? 'accent' : tone})">
  {@render children()}
</div>

<style>
  div {
    margin-block: 0.75rem;
    padding: 0.6rem 0.9rem;
    border-inline-start: 3px solid var(--tone);
    border-radius: 0 var(--radius) var(--radius) 0;
    background: color-mix(in srgb, var(--tone) 8%, var(--paper));
  }
  div > :global(:last-child) {
    margin-bottom: 0;
  }
</style>
