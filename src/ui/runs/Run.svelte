<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { cautionsOn } from '../../domain/caution';
  import { graderName } from '../../domain/run';
  import { dateTime } from '../../domain/words';
  import ExportRun from '../cases/ExportRun.svelte';
  import RunReliability from '../compare/RunReliability.svelte';
  import RunSafetyLists from '../compare/RunSafetyLists.svelte';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import Cautions from '../results/Cautions.svelte';
  import WithFindings from '../results/WithFindings.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import CaseList from './CaseList.svelte';
  import Progress from './Progress.svelte';
  import Results from './Results.svelte';
  import Setup from './Setup.svelte';

  let { id, tab = 'results' }: { id: string; tab?: string } = $props();
  const query = new Query(() => engine.runs.summary(id));
  const TABS = {
    results: 'Results',
    safety: 'Safety',
    cases: 'Cases',
    reliability: 'Reliability and length',
    setup: 'Set-up',
  };
</script>

<Loaded {query}>
  {#snippet children(summary)}
    {const { run, set, figures } = $derived(summary)}
    {const grader = $derived(graderName(run))}
    <Page
      title={run.label}
      tab="Run"
      lead={[set.name, dateTime(run.createdAt), grader && `Grader: ${grader}`].filter(Boolean).join(' · ')}
      back={{ href: '#/runs', label: 'Runs' }}
    >
      {#snippet actions()}
        <ExportRun {summary} />
        {#if figures.kinds.some(({ kind }) => kind === 'rubric' || kind === 'jury')}
          <a class="button" href={href('/runs/new', { set: set.id, answers: id })}>
            {grader ? 'Regrade' : 'Grade these answers'}
          </a>
        {/if}
        {#if run.candidate}<a class="button" href={href('/runs/new', { again: id })}>Run again</a>{/if}
      {/snippet}
      <ExampleNotice {set} />
      <Cautions cautions={cautionsOn(summary.cautions, 'grader')} />
      <Progress {run} />
      <Tabs
        label="Run"
        tabs={Object.entries(TABS)
          .filter(([name]) => name !== 'safety' || figures.kinds.some(({ kind }) => kind === 'rubric'))
          .map(([name, label]) => ({
            label,
            href: `#/runs/${id}/${name}`,
            current: tab === name,
          }))}
      />
      {#if tab === 'cases'}
        <CaseList {summary} />
      {:else if tab === 'safety'}<RunSafetyLists {summary} />{:else if tab === 'reliability'}
        <RunReliability {summary} />
      {:else if tab === 'setup'}
        <Setup {summary} />
      {:else}
        <WithFindings ids={[id]}>{#snippet children(findings)}<Results {findings} />{/snippet}</WithFindings>
      {/if}
    </Page>
  {/snippet}
</Loaded>
