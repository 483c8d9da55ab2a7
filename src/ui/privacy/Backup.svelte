<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { size } from '../../domain/ledger';
  import { count, dateTime } from '../../domain/words';
  import Dialog from '../components/Dialog.svelte';
  import Field from '../components/Field.svelte';
  import FileDrop from '../components/FileDrop.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import Form from './Form.svelte';
  import NewPassphrase from './NewPassphrase.svelte';
  import Room from './Room.svelte';
  import { saveFile } from './save-file';

  const backups = new Query(() => engine.privacy.backupState());
  const sets = new Query(() => engine.cases.list());
  let making = $state<'backup' | 'study'>();
  let setId = $state('');
  let restoring = $state.raw<File>();
  let passphrase = $state('');
  let done = $state('');

  function close(message = ''): void {
    [making, restoring, passphrase, done] = [undefined, undefined, '', message];
  }

  async function make(): Promise<void> {
    const about =
      making === 'study' ? { what: 'Study for a colleague', setId } : { what: 'Workspace backup' };
    const file = await engine.privacy.backup(passphrase, about.setId);
    const name = `locum-${making}-${new Date().toLocaleDateString('sv')}.age`;
    await saveFile(file, name, about);
    close(`${name} (${size(file.size)}) is in your downloads. Move it off this computer to keep it safe.`);
  }

  async function restore(file: File): Promise<void> {
    const { sets, runs, rows } = await engine.privacy.restore(file, passphrase);
    if (rows === 0) return close('Everything in that file was here already.');
    close(
      `Restored: ${count(sets, 'new case set')} and ${count(runs, 'new run')}, with all else that was missing here. Keys, approvals and confirmations of local servers are not carried over.`,
    );
  }
</script>

<div role="status">
  {#if done}<Notice tone="good">{done}</Notice>{/if}
</div>

<div class="columns">
  <div>
    <h2>Back up</h2>
    <p>
      Your work lives only in this browser, and clearing the browser’s data removes it. A backup is one
      encrypted file with everything but API keys.
    </p>
    {#if backups.value}
      {const { lastBackup, changedSince } = $derived(backups.value)}
      <Notice tone={changedSince ? 'warning' : 'info'}>
        {lastBackup ? `Last backup: ${dateTime(lastBackup)}.` : 'No backup has been made here.'}
        {#if changedSince}Work since {dateTime(changedSince)} is in no backup.{/if}
      </Notice>
    {/if}
    <div class="row">
      <button type="button" class="primary" onclick={() => (making = 'backup')}>Back up the workspace</button>
      {#if sets.value?.[0]}
        <button type="button" onclick={() => ([making, setId] = ['study', sets.value![0]!.id])}>
          Hand a study to a colleague
        </button>
      {/if}
    </div>
  </div>
  <div>
    <h2>Restore</h2>
    <p>What is in the file is added to what is here. Nothing is removed, and nothing appears twice.</p>
    <FileDrop
      label="Choose a backup or a colleague’s study"
      hint="A .age file"
      onfiles={([file]) => (restoring = file)}
    />
  </div>
</div>
<Room />

{#if making}
  <Dialog
    title={making === 'study' ? 'Hand a study to a colleague' : 'Back up the workspace'}
    onclose={() => close()}
  >
    <Form
      submit="Save the file"
      busy="Encrypting…"
      ready={passphrase !== ''}
      onsubmit={make}
      oncancel={() => close()}
    >
      {#if making === 'study'}
        <Field
          label="Case set"
          hint="Every version, with its plan, runs and reviews, reviewers’ names included."
        >
          <select bind:value={setId}>
            {#each sets.value ?? [] as { id, name } (id)}<option value={id}>{name}</option>{/each}
          </select>
        </Field>
        <p>Tell your colleague the passphrase by another route than the file.</p>
      {:else}
        <p>Only this passphrase opens the file; your recovery key does not. It may be the workspace’s own.</p>
      {/if}
      <NewPassphrase label="Passphrase for the file" bind:value={passphrase} />
    </Form>
  </Dialog>
{:else if restoring}
  <Dialog title="Restore {restoring.name}" onclose={() => close()}>
    <Form
      submit="Restore"
      busy="Restoring…"
      ready={passphrase !== ''}
      onsubmit={() => restore(restoring!)}
      oncancel={() => close()}
    >
      <Field label="Passphrase of the file">
        <input type="password" autocomplete="off" bind:value={passphrase} />
      </Field>
    </Form>
  </Dialog>
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr));
    gap: 2rem 3rem;
  }
</style>
