<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { CaseKind } from '../../domain/case';
  import type { RunComparison } from '../../domain/findings';
  import { count, listed } from '../../domain/words';
  import { leadSentence } from '../../presentation/comparison';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Notice from '../components/Notice.svelte';
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import Progress from '../runs/Progress.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import { viewHref } from './address';
  import Answers from './Answers.svelte';
  import Changes from './Changes.svelte';
  import History from './History.svelte';
  import KindChips from './KindChips.svelte';
  import LengthAndCost from './LengthAndCost.svelte';
  import PairCases from './PairCases.svelte';
  import Reliability from './Reliability.svelte';
  import Summary from './Summary.svelte';

  let { ids, view }: { ids: string[]; view: string } = $props();
  const wanted = $derived((route.query.get('kind') ?? undefined) as CaseKind | undefined);
  const query = new Query(async (): Promise<RunComparison> => {
    const [kind, findings] = [wanted, await engine.findings.of(ids)];
    return {
      ...findings,
      ...(findings.comparisons.find((each) => each.kind === kind) ?? findings.comparisons[0]!),
    };
  });

  const runs = $derived(query.value?.runs ?? []);
  const kind = $derived(query.value?.kind ?? 'rubric');
  const a = $derived(runs.find(({ id }) => id === route.query.get('a')) ?? runs[0]);
  const b = $derived(
    runs.find(({ id }) => id === route.query.get('b') && id !== a?.id) ?? runs.find(({ id }) => id !== a?.id),
  );
  // Made of strings, so that it stays the same object while the comparison is read again.
  const [aId, bId] = $derived([a?.id ?? '', b?.id ?? '']);
  const pair = $derived({ a: aId, b: bId, kind });
  const tabs = $derived({
    summary: 'Summary',
    changes: a?.source === b?.source ? 'Where the graders disagree' : 'What changed',
    reliability: 'Reliability',
    cost: 'Length and cost',
    history: 'Over time',
  });
  const where = ({ ranking }: RunComparison): string =>
    runs.length === 2
      ? 'both'
      : `every ${ranking.length > 0 && ranking.length < runs.length ? 'ranked ' : ''}run`;
  const back = $derived({ href: href('/compare/choose', { runs: ids.join() }), label: 'Choose runs' });
</script>

{#snippet makeReport()}
  <a class="button" href={href('/report', { runs: ids.join() })}>Make a report</a>
{/snippet}

<Loaded {query}>
  {#snippet children(result)}
    {const sides = $derived([a!, b!] as const)}
    {#if result.testsGraders}
      <Page title="Compare" lead={leadSentence(result)} {back}>
        <div class="row">
          <a class="button primary" href="#/review/grader/{aId}">Compare the graders</a>
          {@render makeReport()}
        </div>
      </Page>
    {:else if view === 'answers'}
      <Answers {pair} />
    {:else if view === 'cases'}
      <PairCases
        {pair}
        {sides}
        tags={result.pairs.flatMap(({ breakdown }) => breakdown.map(({ tag }) => tag))}
      />
    {:else}
      <Page
        title={runs.length > 3 ? count(runs.length, 'run') : listed(runs.map(({ label }) => label))}
        tab="Compare"
        lead="{listed([...new Set(runs.map(({ set }) => set.name))])} · {count(
          result.shared,
          'case',
        )} scored in {where(result)}"
        {back}
        actions={makeReport}
      >
        <ExampleNotice set={a!.set} />
        {#each new Map(runs.map(({ run }) => [run.group, run])) as [group, run] (group)}<Progress
            {run}
          />{/each}
        <Tabs
          label="Comparison"
          tabs={Object.entries(tabs).map(([name, label]) => ({
            label,
            href: viewHref(name),
            current: view === name,
          }))}
        />
        <KindChips kinds={result.comparisons.map((each) => each.kind)} {kind} />
        {#if !result.comparable && ['reliability', 'cost'].includes(view)}
          <Notice tone="warning">{leadSentence(result)}</Notice>
        {/if}
        {#key kind}
          {#if view === 'changes'}
            <Changes {result} {pair} {sides} />
          {:else if view === 'reliability'}
            <Reliability {ids} {kind} />
          {:else if view === 'cost'}
            <LengthAndCost {ids} {kind} />
          {:else if view === 'history'}
            <History {result} />
          {:else}
            <Summary {result} {sides} />
          {/if}
        {/key}
      </Page>
    {/if}
  {/snippet}
</Loaded>
{#if query.error}<a class="button" href="#/compare">Choose other runs</a>{/if}
