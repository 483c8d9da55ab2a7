<script lang="ts">
  import type { Component } from 'svelte';
  import Notice from './components/Notice.svelte';
  import Home from './home/Home.svelte';
  import Guard from './privacy/Guard.svelte';
  import Status from './privacy/Status.svelte';
  import { route } from './state/route.svelte';

  const SECTIONS: Record<string, () => Promise<{ default: Component }>> = {
    cases: () => import('./cases/Cases.svelte'),
    models: () => import('./models/Models.svelte'),
    runs: () => import('./runs/Runs.svelte'),
    compare: () => import('./compare/Compare.svelte'),
    review: () => import('./review/Review.svelte'),
    report: () => import('./report/Report.svelte'),
    privacy: () => import('./privacy/Privacy.svelte'),
    tasks: () => import('./tasks/Tasks.svelte'),
  };
  const STEPS = ['Cases', 'Models', 'Runs', 'Compare', 'Review', 'Report'];

  const section = $derived(route.parts[0] ?? '');
  let main: HTMLElement;
</script>

<button class="skip" onclick={() => main.focus()}>Skip to content</button>
<header>
  <div class="bar">
    <a class="name" href="#/"><img src="./icon.svg" alt="" width="24" height="24" />Locum</a>
    <nav aria-label="Steps">
      {#each STEPS as step (step)}
        {const path = $derived(step.toLowerCase())}
        <a href="#/{path}" aria-current={section === path ? 'page' : undefined}>{step}</a>
      {/each}
    </nav>
    <Status />
  </div>
</header>

<!-- Some spell checkers send what is typed to their makers. -->
<main bind:this={main} tabindex="-1" spellcheck="false" translate="no">
  <Guard>
    {#if Object.hasOwn(SECTIONS, section)}
      {#await SECTIONS[section]!() then { default: Section }}
        <Section />
      {:catch}
        <Notice tone="danger">This screen could not be loaded. Reload the page.</Notice>
      {/await}
    {:else}
      <Home />
    {/if}
  </Guard>
</main>

<style>
  header {
    border-bottom: 1px solid var(--line);
  }
  .bar,
  main {
    max-width: 72rem;
    margin-inline: auto;
    padding-inline: 1.5rem;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 1.5rem;
  }
  main {
    padding-block: 1.5rem 4rem;
  }
  .name {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    color: inherit;
    font-size: 1.125rem;
    font-weight: 650;
    text-decoration: none;
  }
  nav {
    display: flex;
    flex: 1;
  }
  nav a {
    padding: 0.8rem 0.7rem calc(0.8rem - 2px);
    border-bottom: 2px solid transparent;
    color: var(--muted);
    text-decoration: none;
  }
  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
  }
  nav a[aria-current] {
    border-color: var(--accent);
    font-weight: 600;
  }
  .skip {
    position: absolute;
    top: 0.5rem;
    left: 0.5rem;
  }
  .skip:not(:focus) {
    clip-path: inset(50%);
  }
  @media (max-width: 36rem) {
    nav {
      flex-wrap: wrap;
      flex-basis: 100%;
    }
  }
  @media print {
    header,
    .skip {
      display: none;
    }
  }
</style>
