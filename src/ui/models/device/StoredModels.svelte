<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { size, type Weights } from '../../../domain/weights';
  import Confirm from '../../components/Confirm.svelte';
  import Failure from '../../components/Failure.svelte';
  import { Action } from '../../state/action.svelte';
  import { Query } from '../../state/query.svelte';
  import Adding from './Adding.svelte';
  import { folderName, saveToFolder } from './folder';
  import { library, RUNS_ON, stateOf } from './library.svelte';

  const models = new Query(() => engine.models.list());
  const saving = new Action();
  let saved = $state<string>();
  void library.refresh();

  const usersOf = ({ id }: Weights): string =>
    (models.value ?? [])
      .filter(({ connection }) => id && connection.options?.weights === id)
      .map(({ label }) => label)
      .join(', ');

  async function save(weights: Weights): Promise<void> {
    saved = (await saving.run(() => saveToFolder(weights))) ? folderName(weights) : undefined;
  }
</script>

{#if library.all.length > 0 || library.busy || library.error}
  <section>
    <h2>Model files in this browser</h2>
    <p class="hint">
      To carry a model to a computer with no internet, save it to a folder, and add that folder there.
    </p>
    {#if library.all.length > 0}
      <table>
        <thead>
          <tr>
            <th>Name</th><th>Size</th><th>Runs on</th><th>On this computer</th>
            <th><span class="visually-hidden">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          {#each library.all as weights (weights.folder)}
            {const { id, name } = $derived(weights)}
            <tr>
              <th scope="row">{name}</th>
              <td>{size(weights.bytes)}</td>
              <td>The {RUNS_ON[weights.engine]}</td>
              <td>{stateOf(weights)}</td>
              <td class="numeric">
                {#if id && !library.busy}
                  <button type="button" class="quiet" onclick={() => library.tryOut({ ...weights, id })}>
                    {weights.speed ? 'Time again' : 'Try it'}
                  </button>
                  <button type="button" class="quiet" disabled={saving.busy} onclick={() => save(weights)}>
                    Save to a folder
                  </button>
                {/if}
                {#if !library.busy}
                  <Confirm
                    label="Delete"
                    question="Delete the files of {name}?"
                    onconfirm={() => library.remove(weights)}
                  >
                    This frees {size(weights.bytes)}. Results are kept.
                    {#if usersOf(weights)}{usersOf(weights)} cannot run until the same files are added again.{/if}
                  </Confirm>
                {/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
    <p role="status">{saving.busy ? 'Saving…' : saved ? `Saved as the folder “${saved}”.` : ''}</p>
    <Failure of={saving} />
    <Adding />
  </section>
{/if}

<style>
  [role='status'] {
    margin-top: 0.75rem;
  }
</style>
