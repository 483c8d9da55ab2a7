<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { CaseKind } from '../../domain/case';
  import { newCaseKey } from '../../domain/draft';
  import { KINDS } from '../../domain/task';
  import { date, number } from '../../domain/words';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href } from '../state/route.svelte';
  import { startImport } from './handover';
  import BringCases from './import/BringCases.svelte';
  import NameDialog from './NameDialog.svelte';

  const query = new Query(() => engine.cases.listAll());
  let naming = $state(false);

  async function create(name: string): Promise<void> {
    go(`/cases/${await engine.cases.create(name)}/case/${newCaseKey()}`);
  }
</script>

<Page title="Cases" lead="A case is a conversation or question, with what a good answer must do.">
  {#snippet actions()}
    <a class="button" href="#/cases/benchmarks">Public benchmarks</a>
    <button type="button" onclick={() => (naming = true)}>Write cases</button>
  {/snippet}

  <BringCases onfiles={startImport} />

  <section>
    <Loaded {query}>
      {#snippet children(sets)}
        {#if sets.length === 0}
          <Empty title="No cases yet">
            <p>
              Your own cases say the most about a chatbot. Drop a spreadsheet with the columns case,
              conversation, criterion and points, fill in the template, or write them here one at a time.
            </p>
          </Empty>
        {:else}
          <h2>Case sets</h2>
          <table>
            <thead>
              <tr>
                <th>Name</th><th>Kind</th><th class="numeric">Cases</th><th>Version</th><th>Privacy</th>
              </tr>
            </thead>
            <tbody>
              {#each sets as set (set.id)}
                {const version = $derived(set.versions.at(-1))}
                <tr>
                  <th scope="row"><a href={href(`/cases/${set.id}`)} dir="auto">{set.name}</a></th>
                  <td>
                    {(Object.keys(version?.kinds ?? { rubric: 0 }) as CaseKind[])
                      .map((kind) => KINDS[kind].name)
                      .join(', ')}
                  </td>
                  <td class="numeric">{version ? number(version.count) : '–'}</td>
                  <td>{version ? `${version.number}, ${date(version.createdAt)}` : 'Draft'}</td>
                  <td><span class="badge">{set.private ? 'Private' : 'Public'}</span></td>
                </tr>
              {/each}
            </tbody>
          </table>
        {/if}
      {/snippet}
    </Loaded>
  </section>
</Page>

{#if naming}
  <NameDialog
    title="Write your own cases"
    name="Our cases"
    submit="Start writing"
    onname={create}
    onclose={() => (naming = false)}
  />
{/if}

<style>
  .numeric {
    padding-inline-end: 2.5rem;
  }
</style>
