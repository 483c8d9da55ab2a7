<script lang="ts">
  import { highlight, rendered } from './markdown';

  let { text, quote }: { text: string; quote?: string } = $props();

  function render(element: HTMLElement): void {
    element.replaceChildren(rendered(text));
    if (quote) highlight(element, quote);
  }
</script>

<div {@attach render}></div>

<style>
  div {
    overflow-wrap: anywhere;
  }
  div > :global(*) {
    max-width: none;
    margin-block: 0 0.6rem;
  }
  div > :global(:last-child) {
    margin-bottom: 0;
  }
  div :global(:is(ul, ol)) {
    padding-inline-start: 1.5rem;
  }
  div :global(li p) {
    margin-bottom: 0.25rem;
  }
  div :global(table) {
    font-size: 0.875rem;
    overflow-wrap: break-word;
  }
  div :global(.as-written) {
    white-space: pre-wrap;
  }
  div :global(hr) {
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
