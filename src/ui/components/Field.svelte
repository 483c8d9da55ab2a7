<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
  const id = $props.id();

  function describe(field: HTMLElement): void {
    if (hint) field.querySelector('input, select, textarea')?.setAttribute('aria-describedby', id);
  }
</script>

<div {@attach describe}>
  <label><span>{label}</span>{@render children()}</label>
  {#if hint}<p {id} class="hint">{hint}</p>{/if}
</div>

<style>
  div {
    max-width: 40rem;
    margin-bottom: 1rem;
  }
  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }
  span {
    font-weight: 600;
  }
  p {
    margin: 0.25rem 0 0;
  }
  label :global(input[type='number']) {
    width: 9rem;
  }
</style>
