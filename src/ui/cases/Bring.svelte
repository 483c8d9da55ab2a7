<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Field from '../components/Field.svelte';
  import FileDrop from '../components/FileDrop.svelte';

  interface Props {
    label: string;
    hint: string;
    multiple?: boolean;
    onfiles(files: File[]): void;
  }
  let { onfiles, ...drop }: Props = $props();
  let pasting = $state(false);

  function onpaste(event: ClipboardEvent): void {
    const cells = event.clipboardData?.getData('text/plain');
    const isTyping = (event.target as Element).matches?.('input:not([type=file]), textarea');
    if (!cells || (!pasting && (isTyping || !cells.includes('\t')))) return;
    event.preventDefault();
    pasting = false;
    onfiles([new File([cells], 'Pasted cells')]);
  }
</script>

<svelte:window {onpaste} />

<FileDrop {...drop} {onfiles} />
<button type="button" class="quiet" onclick={() => (pasting = true)}>Paste cells from Excel</button>
{#if pasting}
  <Dialog title="Paste cells from Excel" onclose={() => (pasting = false)}>
    <Field label="Paste here" hint="In Excel, select the cells with their header row, and copy them.">
      <textarea rows="4"></textarea>
    </Field>
    <button type="button" onclick={() => (pasting = false)}>Cancel</button>
  </Dialog>
{/if}
