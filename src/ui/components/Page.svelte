<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** For the tab, in place of a title that holds a user's text: browsers keep titles in their history. */
    tab?: string;
    lead?: string;
    back?: { href: string; label: string };
    actions?: Snippet;
    children?: Snippet;
  }
  let { title, tab = title, lead, back, actions, children }: Props = $props();

  // A screen reader then announces the new screen, and the keyboard starts from its top.
  function arrive(heading: HTMLElement): void {
    if (!document.activeElement?.closest('main *')) heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
</script>

<svelte:head><title>{tab} · Locum</title></svelte:head>

<div class="top">
  {#if back}<a class="small" href={back.href}>← <bdi>{back.label}</bdi></a>{/if}
  <div class="row spread">
    <h1 tabindex="-1" dir="auto" {@attach arrive}>{title}</h1>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
  {#if lead}<p class="muted">{lead}</p>{/if}
</div>
{@render children?.()}

<style>
  .top {
    margin-bottom: 1.25rem;
  }
  h1 {
    min-width: 0;
    margin-block: 0.25rem;
  }
</style>
