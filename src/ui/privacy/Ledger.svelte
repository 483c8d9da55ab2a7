<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { LEDGER_COLUMNS, ledgerRow } from '../../domain/ledger';
  import Empty from '../components/Empty.svelte';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { saveFile } from './save-file';

  const SIZE = 50;
  let offset = $state(0);
  const ledger = new Query(() => engine.privacy.ledgerPage(offset, SIZE));
  const action = new Action();

  const save = async (): Promise<void> =>
    saveFile(await engine.privacy.ledgerFile(), 'locum-ledger.csv', { what: 'Ledger' });
</script>

<Loaded query={ledger}>
  {#snippet children({ total, page })}
    {#if total === 0}
      <Empty title="Nothing has been sent or exported">
        <p>Every request to a model, approval and saved file will be counted here. Their content never is.</p>
      </Empty>
    {:else}
      <div class="row spread">
        <p>What went where and when: counts, never content.</p>
        <button type="button" disabled={action.busy} onclick={() => action.run(save)}>
          Export the ledger
        </button>
      </div>
      <Failure of={action} />
      <table class="small">
        <thead>
          <tr>
            {#each LEDGER_COLUMNS as column (column)}<th scope="col">{column}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each page as entry (entry.id)}
            <tr>
              {#each ledgerRow(entry) as cell, n (n)}<td><bdi>{cell}</bdi></td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager {offset} size={SIZE} {total} onmove={(to) => (offset = to)} />
    {/if}
  {/snippet}
</Loaded>
