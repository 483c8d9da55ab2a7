<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Action } from '../state/action.svelte';
  import Dialog from './Dialog.svelte';
  import Failure from './Failure.svelte';

  interface Props {
    /** On the button, and again on the one that confirms. */
    label: string;
    question: string;
    onconfirm(): Promise<unknown>;
    children: Snippet;
  }
  let { label, question, onconfirm, children }: Props = $props();
  let asking = $state(false);
  const action = new Action();

  async function confirm(): Promise<void> {
    await action.run(onconfirm);
    asking = action.error !== undefined;
  }
</script>

<button type="button" class="quiet danger" onclick={() => (asking = true)}>{label}</button>
{#if asking}
  <Dialog title={question} onclose={() => (asking = false)}>
    <p>{@render children()}</p>
    <Failure of={action} />
    <div class="row">
      <button type="button" onclick={() => (asking = false)}>Go back</button>
      <button type="button" class="danger" disabled={action.busy} onclick={confirm}>{label}</button>
    </div>
  </Dialog>
{/if}
