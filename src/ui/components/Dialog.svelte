<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    /** It is open for as long as it is rendered, so remove it here. */
    onclose(): void;
    children: Snippet;
  }
  let { title, wide = false, onclose, children }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }
</script>

<dialog class={{ wide }} aria-labelledby={id} {onclose} {@attach show}>
  <h2 {id}>{title}</h2>
  {@render children()}
</dialog>

<style>
  dialog {
    width: 34rem;
    padding: 1.5rem;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--paper);
    color: inherit;
    text-align: start;
    white-space: normal;
  }
  .wide {
    width: 54rem;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
</style>
