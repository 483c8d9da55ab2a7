<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Form from './Form.svelte';
  import { saveFile } from './save-file';

  let { key, ondone }: { key: string; ondone(): void } = $props();
  let isKept = $state(false);

  async function save(): Promise<void> {
    const text = `Recovery key for the Locum workspace at ${location.origin}\r\n\r\n${key}\r\n`;
    await saveFile(new Blob([text], { type: 'text/plain' }), 'locum-recovery-key.txt', {
      what: 'Recovery key',
    });
    isKept = true;
  }
</script>

<Dialog title="Keep your recovery key" onclose={ondone}>
  <p>
    If you forget your passphrase, only this key opens your workspace. Write it down or save it, and keep it
    away from this computer. It is not shown again.
  </p>
  <div class="row spread">
    <code>{key}</code>
    <button type="button" class="quiet" onclick={save}>Save as a file</button>
  </div>
  <Form submit="Continue" ready={isKept} onsubmit={async () => ondone()}>
    <label class="choice"><input type="checkbox" bind:checked={isKept} />I have kept the recovery key</label>
  </Form>
</Dialog>

<style>
  div {
    padding: 0.75rem;
    border-radius: var(--radius);
    background: var(--panel);
  }
  code {
    font-size: 1rem;
    user-select: all;
  }
  label {
    margin-block: 0.75rem;
  }
</style>
