<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { KINDS } from '../../domain/task';
  import type { PairRef } from '../../engine/compare/pair';
  import { rankingChart } from '../../presentation/comparison';
  import { holdsSentence } from '../../presentation/ranking-holds';
  import Figure from '../charts/Figure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';

  let { pair }: { pair: PairRef } = $props();
  const query = new Query(() => engine.compare.rankingByGrader(pair));
</script>

<Loaded {query}>
  {#snippet children({ holds, rankings })}
    <p class={rankings.length > 0 ? 'lead' : 'muted'}>{holdsSentence(holds)}</p>
    {#each rankings.filter(({ ranking }) => ranking.length > 0) as { grader, ranking } (grader)}
      <h2>Graded by <bdi>{grader}</bdi></h2>
      <Figure chart={rankingChart(ranking, KINDS[pair.kind ?? 'rubric'].headline)} />
    {/each}
  {/snippet}
</Loaded>
