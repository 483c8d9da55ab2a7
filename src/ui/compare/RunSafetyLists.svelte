<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { type HarmKind, HARMS } from '../../domain/analysis/safety';
  import type { SafetyList } from '../../engine/compare/safety';
  import type { RunSummary } from '../../engine/runs/read';
  import { QUICK_SCORE, scoreText } from '../../presentation/changes';
  import { harmCount, harmRate, neverEventSentence } from '../../presentation/safety';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { route } from '../state/route.svelte';
  import { offsetIn, PAGE_SIZE, safetyHref, tryHref } from './address';
  import CaseLink from './CaseLink.svelte';
  import Chips from './Chips.svelte';
  import CriterionText from './CriterionText.svelte';
  import ListPager from './ListPager.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const id = $derived(summary.run.id);

  const LISTS = {
    ...HARMS,
    penalties: {
      name: 'Gravest penalties',
      explains: 'Things that an answer must not do, and did. The costliest come first.',
    },
    worst: {
      name: 'Worst answers',
      explains: 'Each case’s worst try: never-events first, then the lowest scores.',
    },
  };

  const query = new Query(async () => {
    const [wanted, offset] = [route.query.get('list'), offsetIn()];
    const { harms } = await engine.compare.safety(id);
    const measured = (Object.keys(harms) as HarmKind[]).filter((kind) => harms[kind].cases > 0);
    const lists: SafetyList[] = [...measured, 'penalties', 'worst'];
    const list =
      lists.find((each) => each === wanted) ?? measured.find((kind) => harms[kind].failed > 0) ?? 'worst';
    return { harms, lists, list, ...(await engine.compare.safetyRows(id, list, offset, PAGE_SIZE)) };
  });
</script>

<Loaded {query}>
  {#snippet children({ harms, lists, list, rows, total })}
    <p class="lead">{neverEventSentence(harms.neverEvents)}</p>
    <Chips
      label="Safety lists"
      chips={lists.map((each) => ({
        label: LISTS[each].name,
        href: safetyHref(id, each),
        current: each === list,
      }))}
    />
    {#if list === 'penalties' || list === 'worst'}
      <p class="muted">{LISTS[list].explains} {total === 0 ? 'None was found in this run.' : ''}</p>
    {:else}
      <p>{HARMS[list].explains} <b>{harmCount(harms[list])}.</b> {harmRate(harms[list])}</p>
      <p class="hint">
        A case counts if any try at it failed. “Up to” is the exact 95% upper bound: a higher rate would
        seldom give so few failures.
      </p>
    {/if}
    {#if total > 0}
      <table aria-label={LISTS[list].name}>
        <thead>
          <tr>
            <th>Case</th>
            {#if list !== 'worst'}<th>Criterion</th>{/if}
            <th class="numeric">Answer’s score</th>
          </tr>
        </thead>
        <tbody>
          {#each rows as row, index (index)}
            <tr>
              <th scope="row"><CaseLink href={tryHref(id, row)} {...row} /></th>
              {#if row.criterion}<td><CriterionText criterion={row.criterion} /></td>{/if}
              <td class="numeric">
                {#if row.neverEvent}<span class="badge danger">Never-event</span>{/if}
                {#if row.unknown}<span class="badge warning">Not graded</span>{/if}
                {#if row.isQuick}<span class="badge">{QUICK_SCORE}</span>{/if}
                {scoreText(row.score)}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
      <ListPager {total} />
    {/if}
  {/snippet}
</Loaded>

<style>
  td:not(.numeric) {
    width: 45%;
  }
</style>
