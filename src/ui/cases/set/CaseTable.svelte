<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { newCaseKey } from '../../../domain/draft';
  import { triageAdvice } from '../../../domain/rubric-checks';
  import { count, humanise, tagGroup, tagName } from '../../../domain/words';
  import type { Filter, Overview, Place } from '../../../engine/cases/browse';
  import Failure from '../../components/Failure.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Pager from '../../components/Pager.svelte';
  import { Action } from '../../state/action.svelte';
  import { Query } from '../../state/query.svelte';
  import { go, href } from '../../state/route.svelte';
  import { take } from '../handover';

  let { place, overview }: { place: Place; overview: Overview } = $props();
  const { set, editable, toCheck, untriaged, tags, coverage, criteria } = $derived(overview);
  const SIZE = 25;
  const filter = $state<Filter>({ text: '' });
  let offset = $state(0);
  let deleted = $state(take('deleted'));
  const query = new Query(() => engine.cases.rows(place, { ...filter }, offset, SIZE));
  const action = new Action();
  const hasThemes = $derived(coverage.some(({ theme }) => theme));

  async function remove(key: string, id: string): Promise<void> {
    await action.run(() => engine.cases.setDeleted(set.id, key, true));
    if (!action.error) deleted = { key, id, versions: set.versions.length };
  }

  async function undo(key: string): Promise<void> {
    await action.run(() => engine.cases.setDeleted(set.id, key, false));
    deleted = undefined;
  }

  const makeCopy = () => action.run(async () => go(`/cases/${await engine.cases.copy(set.id)}`));
</script>

{#if untriaged > 0 && !set.benchmark}
  <Notice tone="warning">
    <p>{triageAdvice(untriaged)}</p>
    <button type="button" onclick={() => (filter.show = 'untriaged')}>Show these cases</button>
  </Notice>
{/if}

<div class="row spread">
  <search class="row" oninput={() => (offset = 0)}>
    <input type="search" aria-label="Search the cases" placeholder="Search" bind:value={filter.text} />
    {#if tags.length > 0}
      <select aria-label="Tag" bind:value={filter.tag}>
        <option value={undefined}>Any tag</option>
        {#each tags as tag (tag)}<option value={tag}>{humanise(tagGroup(tag))}: {tagName(tag)}</option>{/each}
      </select>
    {/if}
    {#if criteria > 0}
      <select aria-label="Show" bind:value={filter.show}>
        <option value={undefined}>All cases</option>
        <option value="safety">With a safety criterion</option>
        {#if untriaged > 0 || filter.show === 'untriaged'}<option value="untriaged">
            Lacking a triage criterion
          </option>{/if}
        {#if editable}
          <option value="to-check">To check ({toCheck})</option>
          <option value="changed">Changed in the draft</option>
        {/if}
      </select>
    {/if}
  </search>
  {#if editable}
    <button type="button" onclick={() => go(`/cases/${set.id}/case/${newCaseKey()}`)}>Add a case</button>
  {:else if !set.private && !place.version && criteria > 0}
    <button type="button" disabled={action.busy} onclick={makeCopy}>Edit a private copy</button>
  {/if}
</div>

<Failure of={action} />
<!-- Once a version is saved, the key would mean another case. -->
{#if deleted?.versions === set.versions.length}
  <Notice>
    Case <bdi>{deleted.id}</bdi> is deleted from the draft.
    {#if set.versions.length > 0}Saved versions keep it, unless you <a href="#/privacy/purge">
        purge it
      </a>.{/if}
    <button
      type="button"
      class="quiet"
      onclick={() => undo(deleted!.key)}
      {@attach (button) => button.focus()}
    >
      Undo
    </button>
  </Notice>
{/if}

<Loaded {query}>
  {#snippet children(page)}
    <p class={page.total > 0 ? 'visually-hidden' : 'muted none'} role="status">
      {count(page.total, 'case')} found.
    </p>
    {#if page.total > 0}
      <table>
        <thead>
          <tr>
            <th>Case</th>
            <th>Opens with</th>
            {#if hasThemes}<th>Theme</th>{/if}
            {#if criteria > 0}<th class="numeric">Criteria</th>{/if}
            {#if editable}<th><span class="visually-hidden">Actions</span></th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each page.rows as row (row.key)}
            <tr>
              <td><div class="id" title={row.id} dir="auto">{row.id}</div></td>
              <th scope="row">
                <a href={href(`/cases/${set.id}/case/${row.key}`, { version: place.version })} dir="auto">
                  {row.title || 'No text yet'}{row.title.length > 155 ? '…' : ''}
                </a>
                {#if row.urgency === 'emergent'}<span class="badge">Emergency</span>{/if}
                {#if row.state}<span class="badge good">{humanise(row.state)}</span>{/if}
                {#if row.trouble === 'unfinished'}<span class="badge danger">Unfinished</span>{/if}
                {#if row.trouble === 'weak'}<span class="badge warning">Check the rubric</span>{/if}
              </th>
              {#if hasThemes}<td class="small">{row.theme && tagName(`theme:${row.theme}`)}</td>{/if}
              {#if criteria > 0}<td class="numeric">{row.criteria}</td>{/if}
              {#if editable}
                <td class="numeric">
                  <button
                    type="button"
                    class="quiet small"
                    aria-label="Delete case {row.id}"
                    onclick={() => remove(row.key, row.id)}
                  >
                    Delete
                  </button>
                </td>
              {/if}
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager offset={page.offset} size={SIZE} total={page.total} onmove={(to) => (offset = to)} />
    {/if}
  {/snippet}
</Loaded>

<style>
  table,
  .none {
    margin-top: 0.75rem;
  }
  select {
    max-width: 16rem;
  }
  tbody td:first-child {
    width: 1%;
  }
  tbody th {
    font-weight: normal;
    overflow-wrap: anywhere;
  }
  tbody th a:not(:hover) {
    text-decoration: none;
  }
  .id {
    max-width: 8rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
