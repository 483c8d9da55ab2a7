<script lang="ts">
  import type { RunComparison, RunFindings } from '../../domain/findings';
  import { count, humanise, tagGroup } from '../../domain/words';
  import {
    differenceChart,
    flipped,
    pairSentence,
    pText,
    settleSentence,
    TEST_NAMES,
  } from '../../presentation/comparison';
  import Figure from '../charts/Figure.svelte';
  import { tagKey } from '../runs/filter';
  import { viewHref } from './address';
  import PairChoice from './PairChoice.svelte';

  let { result, sides }: { result: RunComparison; sides: readonly [RunFindings, RunFindings] } = $props();

  const MAIN = ['theme', 'axis'];
  const MOST_ROWS = 60;

  const pair = $derived(
    [...result.pairs, ...result.pairs.map(flipped)].find(
      ({ a, b }) => a.id === sides[0].id && b.id === sides[1].id,
    ),
  );
  const groups = $derived(Map.groupBy(pair?.breakdown ?? [], ({ tag }) => tagGroup(tag)));
  const others = $derived(
    [...groups.keys()]
      .filter((group) => !MAIN.includes(group))
      .sort((x, y) => groups.get(x)!.length - groups.get(y)!.length),
  );
  let chosen = $state<string>();
  const other = $derived(others.find((group) => group === chosen) ?? others[0]);
  const hrefOf = (tag: string | undefined): string => viewHref('cases', { tag: tag && tagKey(tag) });
</script>

{#snippet chart(group: string)}
  {const all = $derived(groups.get(group)!)}
  {const rows = $derived(
    all
      .toSorted((x, y) => x.p - y.p)
      .slice(0, MOST_ROWS)
      .sort((x, y) => y.difference.value - x.difference.value),
  )}
  <Figure chart={differenceChart(`Difference by ${humanise(group).toLowerCase()}`, pair!, rows, hrefOf)} />
  {#if all.length > MOST_ROWS}<p class="hint">The {MOST_ROWS} clearest of {all.length} are shown.</p>{/if}
{/snippet}

<section>
  <h2>Where do they differ?</h2>
  {#if result.runs.length > 2}<PairChoice runs={result.runs} {sides} names={['Compare', 'with']} />{/if}
  {#if pair}
    {#if result.pairs.length > 1}<p>{pairSentence(pair)} {settleSentence(pair)}</p>{/if}
    <p>
      <bdi>{pair.b.label}</bdi> won
      <a href={viewHref('cases', { outcome: 'wins' })}>{count(pair.wins, 'case')}</a>, tied
      <a href={viewHref('cases', { outcome: 'ties' })}>{count(pair.ties, 'case')}</a>
      and lost <a href={viewHref('cases', { outcome: 'losses' })}>{count(pair.losses, 'case')}</a>.
    </p>
    <Figure chart={differenceChart('Difference overall', pair, [pair], hrefOf)} />
    <p class="hint">
      Differences are in percentage points. A filled dot is a clear difference. A hollow one could be chance,
      once the number of comparisons is allowed for (Holm’s method), even if its interval leaves out zero.
      Overall p {pair.adjustedP < 0.001 ? '' : '= '}{pText(pair.adjustedP)} by the {TEST_NAMES[pair.test]}:
      how often equal models would differ this much.
    </p>
    {#each MAIN.filter((group) => groups.has(group)) as group (group)}
      <h3>By {group}</h3>
      {@render chart(group)}
    {/each}
    {#if other}
      <div class="row">
        <h3>By tag</h3>
        <select aria-label="Tag" value={other} onchange={(event) => (chosen = event.currentTarget.value)}>
          {#each others as group (group)}<option value={group}>{humanise(group)}</option>{/each}
        </select>
      </div>
      {@render chart(other)}
    {/if}
  {:else}
    <p class="muted">These two runs have scored no case in common.</p>
  {/if}
</section>

<style>
  h3,
  .row {
    margin-top: 1.5rem;
  }
  .row h3 {
    margin: 0;
  }
</style>
