<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count, number } from '../../domain/words';
  import type { Found } from '../../engine/privacy/purge/find';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import Erase from './Erase.svelte';
  import Form from './Form.svelte';

  const action = new Action();
  let query = $state('');
  let results = $state.raw<{ total: number; shown: Found[] }>();
  let copies = $state.raw<Found[]>();
  let chosen = $state<string[]>([]);
  let done = $state('');

  async function search(): Promise<void> {
    [results, done] = [await engine.privacy.findCases(query), ''];
  }

  async function choose(found: Found): Promise<void> {
    copies = await engine.privacy.copiesOf(found);
    chosen = copies.map(({ key }) => key);
  }

  async function purge(): Promise<void> {
    const { runs } = await engine.privacy.purge([...chosen]);
    [results, copies, query] = [undefined, undefined, ''];
    done = `The case is purged. ${count(runs, 'run was', 'runs were')} changed and marked. Earlier backups and exports still hold the case: make a new backup, and destroy them.`;
  }
</script>

{#snippet described({ setName, caseId, versions, text }: Found)}
  <span class="case">
    <span>
      <b><bdi>{caseId}</bdi></b> in <bdi>{setName}</bdi>
      <span class="hint">
        {versions.length > 0
          ? `version${versions.length > 1 ? 's' : ''} ${versions.join(', ')}`
          : 'an unsaved edit'}
      </span>
    </span>
    <span class="small muted" dir="auto">{text.slice(0, 240)}{text.length > 240 ? '…' : ''}</span>
  </span>
{/snippet}

<h2>Purge one patient’s case</h2>
<p>
  This removes a case from every version and copy, with every answer, verdict and review of it. The runs that
  held it are marked.
</p>
<Form submit="Find" busy="Searching…" ready={query.trim() !== ''} onsubmit={search}>
  <Field label="Case id, or words in the case">
    <input autocomplete="off" dir="auto" bind:value={query} />
  </Field>
</Form>
<div role="status">
  {#if done}<Notice tone="good">{done}</Notice>{/if}
  {#if results}
    <p class="found muted">
      {count(results.total, 'case')} found{results.total > results.shown.length
        ? `; the first ${number(results.shown.length)} are shown`
        : ''}.
    </p>
  {/if}
</div>
<Failure of={action} />
{#each results?.shown ?? [] as found (found.key)}
  <div class="result">
    {@render described(found)}
    <button
      type="button"
      class="danger"
      disabled={action.busy}
      onclick={() => action.run(() => choose(found))}
    >
      Purge
    </button>
  </div>
{/each}

<section>
  <h2>Start afresh</h2>
  <p>
    Remove the whole workspace from this browser. <a href="#/privacy/backup">Back it up</a> first if in doubt.
  </p>
  <Erase />
</section>

{#if copies}
  <Dialog title="Purge this case for good?" wide onclose={() => (copies = undefined)}>
    {#if copies.length > 1}
      <p>These have the same id or the same words. Untick any that is about someone else.</p>
    {/if}
    <Form
      submit="Purge"
      busy="Purging…"
      danger
      ready={chosen.length > 0}
      onsubmit={purge}
      oncancel={() => (copies = undefined)}
    >
      <fieldset aria-label="Copies of the case">
        {#each copies as copy (copy.key)}
          <label class="choice">
            <input type="checkbox" value={copy.key} bind:group={chosen} />{@render described(copy)}
          </label>
        {/each}
      </fieldset>
    </Form>
  </Dialog>
{/if}

<style>
  .found {
    margin-top: 1rem;
  }
  .case {
    display: grid;
  }
  .result {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 1.5rem;
    padding-block: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
