<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count } from '../../domain/words';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import Form from './Form.svelte';
  import { allowedMinutes } from './idle';
  import NewPassphrase from './NewPassphrase.svelte';
  import { protection } from './protection.svelte';
  import RecoveryKey from './RecoveryKey.svelte';

  const workspace = new Query(() => engine.privacy.state());
  const minutes = new Query(() => engine.privacy.idleMinutes());
  const choices = [...new Set([1, 5, 15, 30, 60, 240].map(allowedMinutes))];
  const action = new Action();
  let asking = $state<'passphrase' | 'recovery'>();
  let present = $state('');
  let next = $state('');
  let recoveryKey = $state('');
  let isChanged = $state(false);

  function close(): void {
    [asking, present, next] = [undefined, '', ''];
  }

  async function submit(): Promise<void> {
    if (asking === 'recovery') recoveryKey = await engine.privacy.replaceRecoveryKey(present);
    else await engine.privacy.changePassphrase(present, next);
    isChanged = asking === 'passphrase';
    close();
  }
</script>

{#if workspace.value === 'open'}
  <p>
    This workspace holds only public material, so it has no passphrase yet. Locum asks for one before it
    stores a private case, a key or a name.
  </p>
  <button type="button" class="primary" onclick={() => protection.ask()}>Set a passphrase now</button>
{:else if workspace.value === 'one-off'}
  <p>
    This is a one-off workspace. It is encrypted under a key that is never stored, and is gone when you close
    or reload this tab. It has no passphrase, so it cannot lock. To keep the work,
    <a href="#/privacy/backup">make a backup</a>.
  </p>
{:else if workspace.value === 'sealed'}
  <p>
    Everything in this workspace is encrypted. While it is locked nothing can be read, and a run that is under
    way goes on.
  </p>
  <div role="status">
    {#if isChanged}
      <Notice tone="good">
        The passphrase is changed. Earlier backups keep the one that they were made with.
      </Notice>
    {/if}
  </div>
  {#if minutes.value}
    <div class="idle">
      <Field label="Lock when idle for">
        <select
          value={allowedMinutes(minutes.value)}
          onchange={({ currentTarget: { value } }) =>
            action.run(() => engine.privacy.setIdleMinutes(Number(value)))}
        >
          {#each choices as choice (choice)}<option value={choice}>{count(choice, 'minute')}</option>{/each}
        </select>
      </Field>
    </div>
    <Failure of={action} />
  {/if}
  <div class="row">
    <button type="button" class="primary" onclick={() => engine.privacy.lock()}>Lock now</button>
    <button type="button" onclick={() => (asking = 'passphrase')}>Change the passphrase</button>
    <button type="button" onclick={() => (asking = 'recovery')}>Replace the recovery key</button>
  </div>
{/if}

{#if asking}
  <Dialog
    title={asking === 'recovery' ? 'Replace the recovery key' : 'Change the passphrase'}
    onclose={close}
  >
    <Form
      submit={asking === 'recovery' ? 'Replace' : 'Change'}
      ready={present !== '' && (asking === 'recovery' || next !== '')}
      onsubmit={submit}
      oncancel={close}
    >
      {#if asking === 'recovery'}<p>The present recovery key will stop working.</p>{/if}
      <Field label="Present passphrase">
        <input type="password" autocomplete="current-password" bind:value={present} />
      </Field>
      {#if asking === 'passphrase'}<NewPassphrase label="New passphrase" bind:value={next} />{/if}
    </Form>
  </Dialog>
{:else if recoveryKey}
  <RecoveryKey key={recoveryKey} ondone={() => (recoveryKey = '')} />
{/if}

<style>
  .idle {
    width: 12rem;
  }
</style>
