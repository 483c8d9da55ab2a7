<script lang="ts">
  let { label, chips }: { label: string; chips: { label: string; href: string; current: boolean }[] } =
    $props();
</script>

<nav class="row" aria-label={label}>
  {#each chips as chip (chip.href)}
    <a class="button" href={chip.href} aria-current={chip.current ? 'true' : undefined}>{chip.label}</a>
  {/each}
</nav>

<style>
  nav {
    gap: 0.5rem;
    margin-block: 1rem;
  }
  a {
    min-height: 2rem;
    border-radius: 1rem;
    font-size: 0.875rem;
  }
  a[aria-current] {
    border-color: var(--accent);
    outline-offset: 3px;
    box-shadow: 0 0 0 1px var(--accent);
    color: var(--accent);
    font-weight: 600;
  }
</style>
