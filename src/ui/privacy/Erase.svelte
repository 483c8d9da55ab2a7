<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Dialog from '../components/Dialog.svelte';
  import Field from '../components/Field.svelte';
  import Form from './Form.svelte';

  let isAsking = $state(false);
  let typed = $state('');

  async function erase(): Promise<void> {
    await engine.privacy.erase();
    location.replace('#/');
    location.reload();
  }
</script>

<button type="button" class="danger" onclick={() => (isAsking = true)}>Erase everything</button>
{#if isAsking}
  <Dialog title="Erase everything?" onclose={() => (isAsking = false)}>
    <p>
      Every case, answer, rating, model, key and ledger entry in this workspace goes, with the passphrase.
      Only a backup can bring them back. Files that you exported stay where you saved them, and downloaded
      model weights stay until you remove them under Models.
    </p>
    <Form
      submit="Erase"
      danger
      ready={typed.trim().toLowerCase() === 'erase'}
      onsubmit={erase}
      oncancel={() => (isAsking = false)}
    >
      <Field label="Type “erase” to confirm"><input autocomplete="off" bind:value={typed} /></Field>
    </Form>
  </Dialog>
{/if}
