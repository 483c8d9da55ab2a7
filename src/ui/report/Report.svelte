<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { withoutSuperseded } from '../../domain/run';
  import Empty from '../components/Empty.svelte';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href, route } from '../state/route.svelte';
  import Compose from './Compose.svelte';
  import Plan from './Plan.svelte';

  const query = new Query(async () => {
    const [sets, runs] = await Promise.all([engine.cases.list(), engine.runs.list()]);
    return { sets, runs };
  });
  const isPlan = $derived(route.parts[1] === 'plan');
  const named = $derived(route.query.get('runs')?.split(',').filter(Boolean));
  const set = $derived.by(() => {
    const { sets = [], runs = [] } = query.value ?? {};
    const first = runs.find(({ run }) => run.id === named?.[0]);
    return first?.set ?? sets.find(({ id }) => id === route.query.get('set')) ?? runs[0]?.set ?? sets[0];
  });
  const setId = $derived(set?.id);
  /** A run that the address names is listed, even if its answers have since been graded. */
  const own = $derived.by(() => {
    const all = query.value?.runs.filter(({ run }) => run.setId === setId) ?? [];
    const current = withoutSuperseded(all);
    return all.filter((each) => current.includes(each) || named?.includes(each.run.id));
  });
  /** Those that the address names, or else the newest that were started together and have results. */
  const runIds = $derived.by(() => {
    const newest = (own.find(({ figures }) => figures.scored > 0) ?? own[0])?.run.group;
    return own.filter(({ run }) => named?.includes(run.id) ?? run.group === newest).map(({ run }) => run.id);
  });
  const address = $derived({ set: setId, runs: named?.join(',') });
</script>

<Page
  title="Report"
  lead="Fix the pass marks before you run. Afterwards, hand your committee a report to sign."
>
  {#snippet actions()}
    {#if query.value && query.value.sets.length > 1}
      <label class="row">
        Cases
        <select
          value={setId}
          onchange={({ currentTarget }) =>
            go(isPlan ? '/report/plan' : '/report', { set: currentTarget.value })}
        >
          {#each query.value.sets as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </label>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#if set && setId}
      <ExampleNotice {set} />
      <Tabs
        label="Report"
        tabs={[
          { label: 'Pass marks', href: href('/report/plan', address), current: isPlan },
          { label: 'Committee report', href: href('/report', address), current: !isPlan },
        ]}
      />
      {#key setId}
        {#if isPlan}
          <Plan {setId} {runIds} />
        {:else}
          <Compose {set} summaries={own} {runIds} />
        {/if}
      {/key}
    {:else}
      <Empty title="First, bring some cases">
        <p>Pass marks and a report belong to a set of cases: your own, or a public benchmark.</p>
        <a class="button primary" href="#/cases">Bring cases</a>
      </Empty>
    {/if}
  </Loaded>
</Page>
