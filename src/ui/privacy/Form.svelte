<script lang="ts">
  import type { Snippet } from 'svelte';
  import Failure from '../components/Failure.svelte';
  import { Action } from '../state/action.svelte';

  interface Props {
    submit: string;
    /** In place of `submit`, while slow work goes on. */
    busy?: string;
    ready?: boolean;
    danger?: boolean;
    onsubmit(): Promise<unknown>;
    oncancel?(): void;
    children?: Snippet;
  }
  let { submit, busy = submit, ready = true, danger = false, onsubmit, oncancel, children }: Props = $props();
  const action = new Action();

  function send(event: SubmitEvent): void {
    event.preventDefault();
    void action.run(onsubmit);
  }
</script>

<form onsubmit={send} spellcheck="false">
  {@render children?.()}
  <Failure of={action} />
  <div class="row">
    <button class={danger ? 'danger' : 'primary'} disabled={!ready || action.busy}>
      {action.busy ? busy : submit}
    </button>
    {#if oncancel}<button type="button" disabled={action.busy} onclick={oncancel}>Cancel</button>{/if}
  </div>
</form>
