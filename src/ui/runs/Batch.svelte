<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count, receiptSentence } from '../../domain/words';
  import type { BatchFile } from '../../engine/runs/batch-out';
  import Failure from '../components/Failure.svelte';
  import FileDrop from '../components/FileDrop.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';

  let { group, setId }: { group: string; setId: string } = $props();
  const action = new Action();
  let files = $state.raw<BatchFile[]>([]);
  let receipt = $state('');

  async function prepare(): Promise<void> {
    files = await engine.runs.batchFiles(group);
    if (files.length === 1) await save(files[0]!);
  }

  const save = ({ file }: BatchFile): Promise<void> =>
    saveFile(file, file.name, { what: 'Batch of calls', setId });

  async function read(results: File[]): Promise<void> {
    receipt = receiptSentence(await engine.runs.readBatch(group, results));
    files = [];
  }
</script>

<p class="hint">
  Save the open calls, have your cluster or batch service run them, and bring the results back. Answers come
  first; then do the same for the verdicts. The files hold the cases’ text, unencrypted.
</p>
<div class="row">
  {#each files as each (each.file.name)}
    <button onclick={() => action.run(() => save(each))}>
      {each.file.name}: {count(each.calls, 'call')} for {each.model}
    </button>
  {:else}
    <button class="primary" disabled={action.busy} onclick={() => action.run(prepare)}>
      Save the open calls
    </button>
  {/each}
</div>
<FileDrop
  label="Drop the results here, or choose them"
  hint="Part of a batch, or its file of errors, is fine too"
  multiple
  onfiles={(results) => action.run(() => read(results))}
/>
<p role="status">{receipt}</p>
<Failure of={action} />
