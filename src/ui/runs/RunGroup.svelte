<script lang="ts">
  import { graderName, type RunState } from '../../domain/run';
  import { count, dateTime, interval, number, percent } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import { headlineOf, scoredText } from '../../presentation/figures';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Cautions from '../results/Cautions.svelte';
  import { href } from '../state/route.svelte';
  import Progress from './Progress.svelte';

  let { summaries, newest }: { summaries: RunSummary[]; newest: boolean } = $props();
  const { run, set, figures, cautions } = $derived(summaries[0]!);
  const inState = (state: RunState) => summaries.find(({ run }) => run.state === state)?.run;
  const unfinished = $derived(inState('running') ?? inState('paused') ?? inState('cancelled'));
  const grader = $derived(graderName(run));
  const version = $derived(set.versions.find(({ id }) => id === run.versionId)?.number);
  const only = $derived(figures.kinds.length === 1 ? figures.kinds[0]!.kind : undefined);
  const ids = $derived(summaries.map(({ run }) => run.id).join(','));
  const isUngraded = $derived(!grader && figures.scored === 0 && (only === 'rubric' || only === 'jury'));
</script>

<article class="card">
  <div class="row spread">
    <div>
      <h2 dir="auto">{set.name}{set.versions.length > 1 ? `, version ${version}` : ''}</h2>
      <p class="hint">{dateTime(run.createdAt)}{grader ? ` · Grader: ${grader}` : ''}</p>
    </div>
    {#if isUngraded && run.state === 'finished'}
      <a class={['button', { primary: newest }]} href={href('/runs/new', { set: set.id, answers: ids })}>
        Grade these answers
      </a>
    {:else if summaries.length > 1}
      <a class={['button', { primary: newest && !unfinished }]} href={href('/compare', { runs: ids })}>
        Compare
      </a>
    {/if}
  </div>
  <ExampleNotice {set} />
  {#if run.stopped}
    <p class="hint">
      Stopped early, when the comparison was clear. The scores rest on {number(run.stopped.after)} of {count(
        run.stopped.of,
        'case',
      )}; any others ran for their safety criteria.
    </p>
  {/if}
  <Cautions cautions={cautions.filter(({ code }) => code === 'grader-failed')} />
  <Progress run={unfinished ?? run} />
  <table>
    <thead>
      <tr>
        <th>Model</th>
        {#if only === 'rubric'}<th>Never-events</th>{/if}
        <th>{only ? headlineOf(figures.kinds[0]!) : 'Score'} (95% interval)</th>
        <th class="numeric">Cases scored</th>
      </tr>
    </thead>
    <tbody>
      {#each summaries as { run, figures } (run.id)}
        {const score = $derived(only && figures.kinds[0]?.score)}
        {const { cases, failed, unknown } = $derived(figures.neverEvents)}
        <tr>
          <th scope="row"><a href="#/runs/{run.id}" dir="auto">{run.label}</a></th>
          {#if only === 'rubric'}
            <td>
              {#if cases === 0}
                <span class="muted">Not measured</span>
              {:else}
                {#if unknown < cases}
                  <span class={{ badge: failed > 0, danger: failed > 0 }}>
                    {number(failed)} of {count(cases - unknown, 'case')}
                  </span>
                {/if}
                {#if unknown > 0}<span class="muted">{number(unknown)} unknown</span>{/if}
              {/if}
            </td>
          {/if}
          <td>
            {#if score}
              <strong>{percent(score.value)}</strong> <span class="muted">({interval(score)})</span>
            {:else}
              <span class="muted">{only ? 'No score yet' : 'One for each kind of case'}</span>
            {/if}
          </td>
          <td class="numeric">{scoredText(figures)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</article>

<style>
  article {
    margin-bottom: 1.25rem;
  }
  h2 {
    margin: 0;
  }
  .spread {
    align-items: start;
  }
  table {
    table-layout: fixed;
  }
  th:last-child {
    width: 9rem;
  }
  tbody tr:last-child > * {
    border: 0;
    padding-bottom: 0;
  }
</style>
