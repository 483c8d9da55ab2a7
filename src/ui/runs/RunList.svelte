<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { withoutSuperseded } from '../../domain/run';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import ExampleGuide from './ExampleGuide.svelte';
  import RunGroup from './RunGroup.svelte';

  const set = $derived(route.query.get('set') ?? undefined);
  const runs = new Query(() => engine.runs.list(set));
</script>

<Page title="Runs" back={set ? { href: '#/runs', label: 'All runs' } : undefined}>
  {#snippet actions()}
    {#if runs.value?.some(({ set, figures }) => (!set.private && set.benchmark !== 'example') || figures.kinds.some(({ kind }) => kind !== 'rubric'))}
      <a class="button" href="#/tasks">Tasks and benchmarks</a>
    {/if}
    {#if runs.value?.length}<a class="button" href={href('/runs/new', { set })}> New run </a>{/if}
  {/snippet}
  <Loaded query={runs}>
    {#snippet children(all)}
      {#each Map.groupBy(withoutSuperseded(all), ({ run }) => run.group) as [group, summaries], index (group)}
        <RunGroup {summaries} newest={index === 0} />
      {:else}
        <Empty title="No runs yet">
          <p>
            A run puts a set of cases to a model and grades each answer. You see what it will cost before it
            starts.
          </p>
          <a class="button primary" href={href('/runs/new', { set })}>New run</a>
        </Empty>
      {/each}
      {#if all.length > 0 && all.every(({ set, run }) => set.benchmark === 'example' && run.importedGrader)}
        <ExampleGuide setId={all[0]!.set.id} runs={all.map(({ run }) => run.id).join(',')} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
