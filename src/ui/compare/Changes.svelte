<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { defaultPassRule } from '../../domain/analysis/reliability';
  import type { RunComparison, RunFindings } from '../../domain/findings';
  import { number } from '../../domain/words';
  import type { PairRef } from '../../engine/compare/pair';
  import { changeSentence, disagreementSentence } from '../../presentation/changes';
  import { leadSentence, pairSentence } from '../../presentation/comparison';
  import { passRuleText } from '../../presentation/reliability';
  import Loaded from '../components/Loaded.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { route } from '../state/route.svelte';
  import { amended, offsetIn, PAGE_SIZE, viewHref } from './address';
  import Chips from './Chips.svelte';
  import GraderRankings from './GraderRankings.svelte';
  import PairChoice from './PairChoice.svelte';
  import PairTable from './PairTable.svelte';
  import RunAgain from './RunAgain.svelte';

  let {
    result,
    pair,
    sides,
  }: { result: RunComparison; pair: PairRef; sides: readonly [RunFindings, RunFindings] } = $props();
  const { kind } = $derived(result);
  const sameAnswers = $derived(sides[0].source === sides[1].source);
  const of = $derived(kind !== 'rubric' || route.query.get('of') === 'cases' ? 'cases' : 'criteria');
  const way = $derived(route.query.get('way') === 'passing' ? 'passing' : 'failing');
  const query = new Query(() => engine.compare.changes(pair, { of, way }, offsetIn(), PAGE_SIZE));
  const overall = $derived(
    result.pairs.find(({ a, b }) => [a.id, b.id].every((id) => id === pair.a || id === pair.b)),
  );
  const ways = $derived(
    sameAnswers
      ? { failing: 'that only the second fails', passing: 'that only the first fails' }
      : { failing: 'that newly fail', passing: 'that newly pass' },
  );
</script>

<PairChoice runs={result.runs} {sides} names={sameAnswers ? ['First', 'Second'] : ['Before', 'After']} />
{#if !result.comparable && !sameAnswers}
  <Notice tone="warning">{leadSentence(result)} <a href={viewHref('summary')}>See what differs</a>.</Notice>
{/if}
<Loaded {query}>
  {#snippet children(page)}
    {#if sameAnswers}
      <p class="lead">
        {kind === 'rubric'
          ? disagreementSentence(page.criteria, ['verdict'])
          : disagreementSentence(page.cases, ['answer'])}
      </p>
      <GraderRankings {pair} />
    {:else}
      <p class="lead">{changeSentence(page.criteria, page.cases)}</p>
      {#if overall}<p>{pairSentence(overall)}</p>{/if}
    {/if}
    <p class="hint">
      A case passes with {passRuleText(defaultPassRule(kind), kind)}.
      {#if !sameAnswers}
        Some of this is chance, as a model does not answer the same way twice. With repeats, failing means on
        at least half of the tries{kind === 'rubric' ? ', or on any try for a safety criterion' : ''}.
      {/if}
    </p>
    <Chips
      label="Changes"
      chips={(kind === 'rubric' ? (['criteria', 'cases'] as const) : (['cases'] as const)).flatMap((unit) =>
        (['failing', 'passing'] as const).map((each) => ({
          label: `${unit === 'cases' ? 'Cases' : 'Criteria'} ${ways[each]} (${number(page[unit][each])})`,
          href: amended({ of: unit, way: each }),
          current: unit === of && each === way,
        })),
      )}
    />
    <PairTable {sides} {...page} />
  {/snippet}
</Loaded>
{#if !sameAnswers}<RunAgain like={sides[1]} {kind} />{/if}
