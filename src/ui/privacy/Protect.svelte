<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import { Action } from '../state/action.svelte';
  import Form from './Form.svelte';
  import NewPassphrase from './NewPassphrase.svelte';
  import RecoveryKey from './RecoveryKey.svelte';

  let { onanswer }: { onanswer(isProtected: boolean): void } = $props();
  const oneOff = new Action();
  let passphrase = $state('');
  let recoveryKey = $state('');

  async function protect(): Promise<void> {
    recoveryKey = await engine.privacy.setPassphrase(passphrase);
  }

  async function keepNothing(): Promise<void> {
    await engine.privacy.keepNothing();
    onanswer(true);
  }
</script>

{#if recoveryKey}
  <RecoveryKey key={recoveryKey} ondone={() => onanswer(true)} />
{:else}
  <Dialog title="Protect your work" onclose={() => onanswer(false)}>
    <p>
      Private cases, keys and names are stored in this browser, encrypted under a passphrase that never leaves
      this computer.
    </p>
    <Form
      submit="Set passphrase"
      ready={passphrase !== ''}
      onsubmit={protect}
      oncancel={() => onanswer(false)}
    >
      <NewPassphrase bind:value={passphrase} />
    </Form>
    <div>
      <p class="hint">
        Only trying it out, or on a shared computer? A one-off workspace needs no passphrase, and is gone when
        you close or reload this tab.
      </p>
      <button type="button" disabled={oneOff.busy} onclick={() => oneOff.run(keepNothing)}>
        Keep nothing
      </button>
      <Failure of={oneOff} />
    </div>
  </Dialog>
{/if}

<style>
  div {
    margin-top: 1.25rem;
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
