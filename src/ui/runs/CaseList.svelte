<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { tagValue } from '../../domain/case';
  import { KINDS } from '../../domain/task';
  import { count, humanise, percent, tagGroup, tagName } from '../../domain/words';
  import type { CaseRow, RunSummary } from '../../engine/runs/read';
  import { QUICK_SCORE } from '../../presentation/changes';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href, route } from '../state/route.svelte';
  import { addressOf, type Listing, listingIn } from './filter';

  let { summary }: { summary: RunSummary } = $props();
  const SIZE = 50;
  const FLAGS: Record<CaseRow['flags'][number], [label: string, tone: string]> = {
    safety: ['Safety failure', 'danger'],
    penalised: ['Lost points', 'warning'],
    refused: ['Refused', 'warning'],
    'cut-off': ['Cut off', 'warning'],
    empty: ['Empty', 'warning'],
    unscored: ['Unscored', ''],
    quick: [QUICK_SCORE, ''],
    extra: ['For safety only', ''],
  };

  const id = $derived(summary.run.id);
  const tags = $derived([...new Set(summary.figures.kinds.flatMap((own) => own.tags.map(([tag]) => tag)))]);
  const { tag, kind, show, order } = $derived(listingIn(tags));
  const offset = $derived(Number(route.query.get('from')) || 0);
  let text = $state('');
  const page = new Query(() => engine.runs.caseRows(id, { tag, kind, show, order, text }, offset, SIZE));

  const list = (change: Partial<Record<keyof Listing, string>>, from?: number): void =>
    go(
      `/runs/${id}/cases`,
      { ...addressOf({ tag, kind, show, order, ...change } as Listing), from },
      { replace: true },
    );
</script>

<div class="row">
  <input
    type="search"
    aria-label="Search the cases"
    placeholder="Search"
    autocomplete="off"
    bind:value={text}
    oninput={() => list({})}
  />
  <select aria-label="Tag" value={tag ?? ''} onchange={(event) => list({ tag: event.currentTarget.value })}>
    <option value="">Any theme or tag</option>
    {#each Map.groupBy(tags, tagGroup) as [group, own] (group)}
      <optgroup label={humanise(group)}>
        {#each own.filter((each, n) => n < 100 || each === tag) as each (each)}<option value={each}>
            {tagName(each)}
          </option>{/each}
      </optgroup>
    {/each}
  </select>
  {#if summary.figures.kinds.length > 1}
    <select
      aria-label="Kind of case"
      value={kind ?? ''}
      onchange={(event) => list({ kind: event.currentTarget.value })}
    >
      <option value="">Any kind of case</option>
      {#each summary.figures.kinds as own (own.kind)}<option value={own.kind}>
          {KINDS[own.kind].name}
        </option>{/each}
    </select>
  {/if}
  <select
    aria-label="Show"
    value={show ?? ''}
    onchange={(event) => list({ show: event.currentTarget.value })}
  >
    <option value="">Any outcome</option>
    <option value="scored">In the score</option>
    {#each Object.entries(FLAGS) as [value, [label]] (value)}<option {value}>{label}</option>{/each}
  </select>
  <select
    aria-label="Order"
    value={order ?? 'lowest'}
    onchange={(event) => list({ order: event.currentTarget.value })}
  >
    <option value="lowest">Lowest score first</option>
    <option value="highest">Highest score first</option>
    <option value="file">As in the file</option>
  </select>
</div>

<Loaded query={page}>
  {#snippet children({ rows, total })}
    <p class="hint" role="status">{total ? count(total, 'case') : 'No case matches these filters.'}</p>
    {#if total}
      <table>
        <thead>
          <tr><th>Case</th><th>Notes</th><th class="numeric">{tag ? 'Score for this tag' : 'Score'}</th></tr>
        </thead>
        <tbody>
          {#each rows as row (row.position)}
            {const theme = $derived(tagValue(row.tags, 'theme'))}
            <tr>
              <td>
                <a
                  dir="auto"
                  href={href(`/runs/${id}/cases/${row.position}`, addressOf({ tag, kind, show, order }))}
                >
                  {row.title || row.caseId}
                </a>
                <span class="hint">
                  {[theme && tagName(`theme:${theme}`), row.caseId].filter(Boolean).join(' · ')}
                </span>
              </td>
              <td>
                <div class="row">
                  {#each row.flags as flag (flag)}<span class="badge {FLAGS[flag][1]}">
                      {FLAGS[flag][0]}
                    </span>{/each}
                </div>
                {#if row.unscored}<span class="hint">{row.unscored}</span>{/if}
              </td>
              <td class="numeric">{row.score === null ? '–' : percent(row.score, 0)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager
        {offset}
        size={SIZE}
        {total}
        onmove={(from) => {
          list({}, from);
          scrollTo(0, 0);
        }}
      />
    {/if}
  {/snippet}
</Loaded>

<style>
  select {
    max-width: 17rem;
  }
  p {
    margin-block: 0.75rem 0;
  }
  table {
    table-layout: fixed;
  }
  th:nth-child(2) {
    width: 15rem;
  }
  th:last-child {
    width: 8.5rem;
  }
  td a {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
