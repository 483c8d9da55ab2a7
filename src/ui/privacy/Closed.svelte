<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Notice from '../components/Notice.svelte';
  import Page from '../components/Page.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { go, route } from '../state/route.svelte';
  import Erase from './Erase.svelte';
  import Form from './Form.svelte';
  import NewPassphrase from './NewPassphrase.svelte';

  let { why }: { why: 'locked' | 'elsewhere' | 'newer' } = $props();
  const working = new Query(() => engine.privacy.isWorking());
  const oneOff = new Action();
  let passphrase = $state('');
  let recoveryKey = $state('');
  let newPassphrase = $state('');

  async function useOneOff(): Promise<void> {
    await engine.privacy.keepNothing();
    // Other addresses name things that only the kept workspace has.
    if (route.parts.join('/') !== 'compare/quick') go('/');
  }
</script>

<div class="closed">
  {#if why === 'locked'}
    <Page title="Unlock your workspace">
      {#if working.value}<Notice>Work is going on behind the lock. Keep this tab open.</Notice>{/if}
      <Form submit="Unlock" ready={passphrase !== ''} onsubmit={() => engine.privacy.unlock(passphrase)}>
        <Field label="Passphrase">
          <input
            type="password"
            autocomplete="current-password"
            bind:value={passphrase}
            {@attach (input) => input.focus()}
          />
        </Field>
      </Form>
      <details>
        <summary>Forgotten it?</summary>
        <p class="hint">
          If the first thing that you opened here was a review pack, it is that pack’s passphrase.
        </p>
        <Form
          submit="Recover"
          ready={recoveryKey !== '' && newPassphrase !== ''}
          onsubmit={() => engine.privacy.recover(recoveryKey, newPassphrase)}
        >
          <Field label="Recovery key" hint="Seven groups of four, shown when you set the passphrase.">
            <input autocomplete="off" bind:value={recoveryKey} />
          </Field>
          <NewPassphrase label="New passphrase" bind:value={newPassphrase} />
        </Form>
        <p class="hint">
          Without either, nobody can read this workspace. You can erase it, then restore a backup.
        </p>
        <Erase />
      </details>
    </Page>
  {:else if why === 'elsewhere'}
    <Page
      title="Locum is open in another tab"
      lead="One tab at a time has the workspace. If you move it here, the other tab saves its work and pauses any run."
    >
      <Form submit="Use it here" onsubmit={() => engine.privacy.takeOver()} />
    </Page>
  {:else}
    <Page
      title="This workspace needs a newer Locum"
      lead="A later version stored it, so this one has left it untouched. Close every Locum tab and open it again, or ask your IT department for the update."
    />
  {/if}
  <section>
    <p class="hint">A one-off workspace starts empty, keeps nothing, and leaves this one as it is.</p>
    <button type="button" disabled={oneOff.busy} onclick={() => oneOff.run(useOneOff)}>
      Use a one-off workspace
    </button>
    <Failure of={oneOff} />
  </section>
</div>

<style>
  .closed {
    max-width: 28rem;
    margin: 8vh auto 0;
  }
  details p {
    margin-top: 1rem;
  }
  section {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
