<script lang="ts">
  import type { Connection } from '../../../domain/model';
  import {
    addressIn,
    connectionTo,
    size,
    type WeightsSource,
    type WholeWeights,
  } from '../../../domain/weights';
  import Field from '../../components/Field.svelte';
  import FileDrop from '../../components/FileDrop.svelte';
  import Notice from '../../components/Notice.svelte';
  import Adding from './Adding.svelte';
  import { library, RUNS_ON, stateOf } from './library.svelte';
  import Offers from './Offers.svelte';

  let { connection = $bindable() }: { connection: Connection } = $props();
  let address = $state('');
  let isListed = $state(false);
  let folderInput: HTMLInputElement;

  const stored = $derived(library.all.filter((weights): weights is WholeWeights => weights.id !== undefined));
  const chosen = $derived(stored.find(({ id }) => id === connection.options?.weights));
  void library.refresh().then(() => (isListed = true));

  function pick(weights: WholeWeights | undefined): void {
    if (weights) connection = connectionTo(weights);
  }

  const add = (source: () => WeightsSource): Promise<void> => library.add(source).then(pick);

  function addFolder(): void {
    const files = [...folderInput.files!];
    folderInput.value = '';
    if (files.length > 0) void add(() => ({ files }));
  }

  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void add(() => addressIn(address));
  }
</script>

{#if isListed && connection.name && !chosen}
  <Notice tone="warning">
    The files of {connection.name} are not stored in this browser. Add them again below.
  </Notice>
{/if}

{#if stored.length > 0}
  <fieldset disabled={library.busy}>
    <legend>Stored in this browser</legend>
    {#each stored as weights (weights.id)}
      <label class="choice">
        <input type="radio" name="weights" checked={weights === chosen} onchange={() => pick(weights)} />
        <span>
          {weights.name}<br />
          <span class="hint">
            {size(weights.bytes)}, on the {RUNS_ON[weights.engine]}. {stateOf(weights)}.
          </span>
        </span>
      </label>
    {/each}
    {#if chosen?.engine === 'webllm'}
      <p class="hint">
        As a grader, this model reads the whole conversation again for each criterion. Quick grading reads it
        once.
      </p>
    {:else if chosen && !crossOriginIsolated}
      <p class="hint">This site’s host does not allow threads, so the model runs on one processor core.</p>
    {/if}
  </fieldset>
{/if}

<fieldset disabled={library.busy}>
  <legend>{stored.length > 0 ? 'Or add another' : 'Get a model'}</legend>
  <Offers ondownload={(given) => add(() => given)} />
  <FileDrop
    label="Choose a GGUF file, or drop it here"
    hint="If you already have a model. For one in parts, choose all of them."
    multiple
    onfiles={(files) => library.busy || add(() => ({ files }))}
  />
  <details>
    <summary>From a folder or an intranet address</summary>
    <p>
      <button type="button" onclick={() => folderInput.click()}>Choose a folder</button>
      <span class="hint">One that Locum saved on another computer.</span>
      <input type="file" webkitdirectory hidden bind:this={folderInput} onchange={addFolder} />
    </p>
    <Field label="Address of the model" hint="A .gguf file, or such a folder on a web server.">
      <input
        type="text"
        inputmode="url"
        spellcheck="false"
        placeholder="https://intranet.example/models/model.gguf"
        bind:value={address}
        onkeydown={addOnEnter}
      />
    </Field>
    <button type="button" disabled={!address.trim()} onclick={() => add(() => addressIn(address))}>
      Download
    </button>
  </details>
</fieldset>

<Adding />

<style>
  fieldset {
    max-width: 40rem;
  }
</style>
