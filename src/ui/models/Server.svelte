<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../bridge/engine';
  import { originRefusal } from '../../domain/address';
  import type { Preset } from '../../domain/presets';
  import { destinationName } from '../../domain/privacy';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import type { ModelForm } from './form.svelte';
  import Options from './Options.svelte';

  let { form, preset }: { form: ModelForm; preset: Preset } = $props();
  const listing = new Action();
  const isAzure = $derived(preset.id === 'azure');
  // A stored model may have an address that is no longer taken.
  const stored = URL.parse(untrack(() => form.connection.url));
  const refusal = $derived(
    stored && URL.parse(form.connection.url)?.host === stored.host && originRefusal(stored.origin),
  );

  const keyHint = $derived(
    form.hasStoredKey
      ? 'A key is stored. Leave this empty to keep it.'
      : `${preset.needsKey ? 'It' : 'Only if the server asks for one. It'} is stored encrypted, and sent to this address alone.`,
  );

  async function list(): Promise<void> {
    const draft = form.draft();
    const models = await engine.models.offered(draft);
    form.listing = {
      url: draft.model.connection.url,
      models: models.sort((a, b) => a.name.localeCompare(b.name)),
    };
    if (models.length === 0)
      throw new Error('The server answers, but offers no models. Load or pull one there first.');
    if (models.length === 1) form.connection.name ||= models[0]!.name;
  }
</script>

{#if preset.note}<Notice>{preset.note}</Notice>{/if}

<Field label="Address">
  <input type="text" inputmode="url" placeholder={preset.example} bind:value={form.connection.url} />
</Field>
{#if refusal}<Notice tone="warning">{refusal}</Notice>{/if}
<Field label="Key" hint={keyHint}>
  <input
    type="password"
    autocomplete="off"
    placeholder={form.hasStoredKey ? '••••••••' : ''}
    bind:value={form.key}
  />
</Field>
{#if form.hasStoredKey}
  <p class="forget">
    <button type="button" class="quiet" onclick={() => (form.keepsKey = false)}>Forget the stored key</button>
  </p>
{/if}

{#if preset.group !== 'vendor'}
  <div class="name">
    <Field label={isAzure ? 'Deployment' : 'Model'}>
      <input type="text" placeholder="Type its name, or get the list" bind:value={form.connection.name} />
    </Field>
    <button type="button" disabled={listing.busy} onclick={() => listing.run(list)}>
      {listing.busy ? 'Asking…' : 'Get the list'}
    </button>
  </div>
  <Failure of={listing} />
  {#if form.offered?.length}
    {const typed = $derived(form.connection.name.trim().toLowerCase())}
    {const matching = $derived(form.offered.filter(({ name }) => name.toLowerCase().includes(typed)))}
    {const isChosen = $derived(form.offered.some(({ name }) => name === form.connection.name))}
    <fieldset class="card offered">
      <legend class="visually-hidden">Models on this server</legend>
      {#each isChosen || matching.length === 0 ? form.offered : matching as { name, forwardsTo }, index (index)}
        <label class="choice">
          <input
            type="radio"
            name="offered"
            checked={name === form.connection.name}
            onchange={() => (form.connection.name = name)}
          />
          <span>
            {name}
            {#if forwardsTo}<span class="badge warning">Runs at {destinationName(forwardsTo)}</span>{/if}
          </span>
        </label>
      {/each}
    </fieldset>
  {/if}
{/if}

<Options {form} fields={preset.fields?.filter(({ essential }) => essential)} />

{#if form.forwardsTo}
  <Notice tone="warning">
    Ollama passes this model’s requests on to <b>{destinationName(form.forwardsTo)}</b>, so it counts as
    remote. Private cases go there only once you approve it.
  </Notice>
{:else if form.mayBeLocal}
  <label class="choice local">
    <input type="checkbox" bind:checked={form.confirmedLocal} />
    <span>
      The model runs on this computer<br />
      <span class="hint">
        Private cases can then go to it without approval. Leave this off for a tunnel or proxy to another
        computer.
      </span>
    </span>
  </label>
{/if}

<style>
  .name {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.75rem;
    button {
      margin-bottom: 1rem;
    }
  }
  .offered {
    max-height: 11rem;
    margin: -0.5rem 0 1rem;
    padding: 0.4rem 0.75rem;
    overflow-y: auto;
  }
  .forget {
    margin: -0.9rem -0.4rem 0.5rem;
  }
  .local {
    margin-bottom: 0.75rem;
  }
</style>
