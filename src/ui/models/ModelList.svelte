<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { destinationOf, isLocal, type Model } from '../../domain/model';
  import { presetOf } from '../../domain/presets';
  import { destinationName } from '../../domain/privacy';
  import Confirm from '../components/Confirm.svelte';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import Check from './Check.svelte';
  import StoredModels from './device/StoredModels.svelte';
  import { priceLine } from './words';

  const query = new Query(() => engine.models.list());
  let checking = $state<Model>();

  const place = (model: Model): string =>
    isLocal(model)
      ? 'This computer only'
      : destinationName(model.forwardsTo ?? destinationOf(model.connection)!);
</script>

<Page
  title="Models"
  lead="Any model can be a candidate, which answers cases, or a grader, which judges answers."
>
  {#snippet actions()}
    {#if query.value?.length}
      <a class="button" href="#/models/new">Add a model</a>
      <a class="button primary" href="#/runs/new">Start a run</a>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children(models)}
      {#if models.length === 0}
        <Empty title="No models yet">
          <p>
            Add the chatbot that you want to test, and a capable model to grade it. A model can run in this
            browser, on your hospital’s server or in the cloud.
          </p>
          <a class="button primary" href="#/models/new">Add a model</a>
        </Empty>
      {:else}
        <table>
          <thead>
            <tr>
              <th>Model</th>
              <th>Where cases go</th>
              <th>Price per million tokens</th>
              <th>As a grader</th>
              <th><span class="visually-hidden">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            {#each models as model (model.id)}
              {const { connection, check } = $derived(model)}
              <tr>
                <th scope="row">
                  <a href="#/models/{model.id}"><bdi>{model.label}</bdi></a>
                  <div class="hint">
                    {connection.url ? presetOf(connection).label : 'In this browser'}
                    {#if connection.name && connection.name !== model.label}· {connection.name}{/if}
                  </div>
                </th>
                <td class="place">
                  {place(model)}
                  {#if model.forwardsTo}<div class="hint">Ollama passes them on</div>{/if}
                </td>
                <td>{priceLine(model.prices)}</td>
                <td>
                  {#if check}
                    <span class={['badge', check.right === check.of ? 'good' : 'danger']}>
                      {check.right === check.of ? 'Passed' : 'Failed'}: {check.right} of {check.of} right
                    </span>
                  {:else}<span class="muted">Not checked</span>{/if}
                </td>
                <td>
                  <div class="actions">
                    <button type="button" class="quiet" onclick={() => (checking = model)}>
                      Check this model
                    </button>
                    <a class="button quiet" href="#/models/{model.id}/copy">Copy</a>
                    <Confirm
                      label="Remove"
                      question="Remove this model?"
                      onconfirm={() => engine.models.remove(model.id)}
                    >
                      “<bdi>{model.label}</bdi>” and any key of its will be removed. Its runs keep their
                      results, but an unfinished run that needs the key cannot go on.
                    </Confirm>
                  </div>
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
    {/snippet}
  </Loaded>
  <StoredModels />
</Page>

{#if checking}<Check model={checking} onclose={() => (checking = undefined)} />{/if}

<style>
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
  }
  .place {
    padding-inline-end: 1.75rem;
  }
  tbody th {
    max-width: 20rem;
  }
</style>
