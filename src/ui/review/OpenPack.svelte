<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Dialog from '../components/Dialog.svelte';
  import Field from '../components/Field.svelte';
  import Notice from '../components/Notice.svelte';
  import Form from '../privacy/Form.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';

  let { file, onclose }: { file: File; onclose(): void } = $props();
  const workspace = new Query(() => engine.privacy.state(), { live: false });
  let passphrase = $state('');

  async function open(): Promise<void> {
    const id = await engine.review.openPack(file, passphrase);
    void navigator.storage.persist();
    go(`/review/${id}`);
  }
</script>

<Dialog title="Open the review pack" {onclose}>
  <Form submit="Open" ready={passphrase !== ''} onsubmit={open} oncancel={onclose}>
    <Field label="The pack’s passphrase" hint="Whoever sent the pack gives you this separately.">
      <input type="password" autocomplete="off" bind:value={passphrase} />
    </Field>
    {#if workspace.value === 'open'}
      <p>
        <strong>Keep this passphrase.</strong> From now on it protects all that Locum stores in this browser, and
        you will be asked for it when you come back.
      </p>
    {:else if workspace.value === 'one-off'}
      <Notice tone="warning">
        This workspace keeps nothing. Save your ratings to a file before you close or reload the tab.
      </Notice>
    {/if}
  </Form>
</Dialog>
