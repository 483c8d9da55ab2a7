<script lang="ts">
  import type { Snippet } from 'svelte';
  import { engine } from '../../bridge/engine';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Page from '../components/Page.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { protection } from './protection.svelte';

  let { children }: { children: Snippet } = $props();
  const workspace = new Query(() => engine.privacy.state());
  const action = new Action();
  let passphrase = $state('');

  async function submit(event: Event, work: () => Promise<unknown>): Promise<void> {
    event.preventDefault();
    await action.run(work);
    if (action.error) return;
    passphrase = '';
    protection.answer?.(true);
  }
</script>

{#if workspace.value === 'elsewhere'}
  <Page title="Locum is open in another tab" lead="Close that tab, and this one will take over." />
{:else if workspace.value === 'locked'}
  <Page title="Unlock your workspace">
    <form onsubmit={(event) => submit(event, () => engine.privacy.unlock(passphrase))}>
      <Field label="Passphrase"><input type="password" bind:value={passphrase} /></Field>
      <Failure of={action} />
      <button class="primary" disabled={action.busy}>Unlock</button>
    </form>
  </Page>
{:else if workspace.value}
  {@render children()}
{/if}

{#if protection.answer}
  <Dialog title="Protect your work" onclose={() => protection.answer?.(false)}>
    <form onsubmit={(event) => submit(event, () => engine.privacy.setPassphrase(passphrase))}>
      <Field label="Passphrase"><input type="password" bind:value={passphrase} /></Field>
      <Failure of={action} />
      <button class="primary" disabled={action.busy}>Set passphrase</button>
      <button type="button" onclick={(event) => submit(event, () => engine.privacy.keepNothing())}>
        Keep nothing
      </button>
    </form>
  </Dialog>
{/if}
