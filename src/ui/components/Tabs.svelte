<script lang="ts">
  let { label, tabs }: { label: string; tabs: { label: string; href: string; current: boolean }[] } =
    $props();
</script>

<nav aria-label={label}>
  {#each tabs as tab (tab.label)}
    <a href={tab.href} aria-current={tab.current ? 'page' : undefined}>{tab.label}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.5rem;
    margin-block: 0.75rem 1.25rem;
    border-bottom: 1px solid var(--line);
  }
  a {
    margin-bottom: -1px;
    padding-block: 0.4rem;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    text-decoration: none;
  }
  a:hover,
  a[aria-current] {
    color: var(--ink);
  }
  a[aria-current] {
    border-color: var(--accent);
    font-weight: 600;
  }
</style>
