<script lang="ts">
  import type { Snippet } from 'svelte';

  /** What it holds is made, and so fetched, only once it is opened. */
  let { label, children }: { label: string; children: Snippet } = $props();
  let open = $state(false);
</script>

<details bind:open>
  <summary>{label}</summary>
  {#if open}{@render children()}{/if}
</details>
