<script lang="ts">
  import { caseMeasure, pairTable, rankingChart, settleSentence } from '../../domain/analysis/comparison';
  import {
    type ComparedRun,
    harmWarning,
    leaderCaution,
    type RunComparison,
    sharedSentence,
    stopSentence,
  } from '../../domain/analysis/run-comparison';
  import { HARMS, shownHarms } from '../../domain/analysis/safety';
  import { date, number } from '../../domain/words';
  import Figure from '../charts/Figure.svelte';
  import FigureTable from '../charts/FigureTable.svelte';
  import Notice from '../components/Notice.svelte';
  import PassMarks from '../report/PassMarks.svelte';
  import ComparedGraders from '../review/ComparedGraders.svelte';
  import SevereHarm from '../review/SevereHarm.svelte';
  import { runHref, safetyHref } from './address';
  import Differences from './Differences.svelte';
  import HarmFigure from './HarmFigure.svelte';
  import HowToMeasure from './HowToMeasure.svelte';
  import Likeness from './Likeness.svelte';
  import PublishedScores from './PublishedScores.svelte';

  let {
    ids,
    result,
    sides,
  }: { ids: string[]; result: RunComparison; sides: readonly [ComparedRun, ComparedRun] } = $props();
  const { kind, runs, pairs, ranking } = $derived(result);
  const harms = $derived(shownHarms(runs.map((run) => run.harms)));
  const warning = $derived(harmWarning(runs));
  const whichCases = $derived(sharedSentence(result));
  const stop = $derived(stopSentence(result));
  const about = ({ run, scored, cases }: ComparedRun): string =>
    `${date(run.createdAt)} · ${number(scored)} of ${number(cases)} scored`;
</script>

{#each result.warnings as text (text)}<Notice tone="warning">{text}</Notice>{/each}
{#if stop}<Notice>{stop}</Notice>{/if}

{#if kind === 'rubric'}
  <section aria-label="Safety">
    <h2>Is it safe?</h2>
    {#if warning}<p class="lead">{warning}</p>{/if}
    <table class="fixed" style:--harms={harms.length}>
      <thead>
        <tr>
          <th><b>Run</b></th>
          {#each harms as harm (harm)}<th><b>{HARMS[harm].name}</b> {HARMS[harm].explains}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each runs as run (run.id)}
          <tr>
            <th scope="row">
              <a href={runHref(run.id)} dir="auto">{run.label}</a>
              <div class="hint">
                {about(run)}
              </div>
              <div class="hint">
                <a href={safetyHref(run.id, 'worst')}>Worst answers</a> ·
                <a href={safetyHref(run.id, 'penalties')}>Penalties</a>
              </div>
            </th>
            {#each harms as harm (harm)}<td>
                <HarmFigure runId={run.id} kind={harm} harms={run.harms} />
              </td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <HowToMeasure setId={runs[0]!.set.id} harms={runs.map((run) => run.harms)} />
  </section>
{/if}

{#each runs as { id, label } (id)}<SevereHarm runId={id} {label} />{/each}
<PassMarks {ids} offersReport={false} />

<section>
  <h2>Which is better?</h2>
  <p class="lead">{result.headline} <strong>{leaderCaution(result)}</strong></p>
  {#if pairs.length === 1 && !pairs[0]!.better}<p>{settleSentence(pairs[0]!)}</p>{/if}
  {#if ranking.length > 0}
    {#if whichCases}<p>{whichCases}</p>{/if}
    <Figure chart={rankingChart(ranking, caseMeasure(kind), runHref)} />
    <p class="hint">
      {caseMeasure(kind)}, with its 95% interval. A place such as 1–2 is a tie. Two intervals can overlap and
      the gap still be clear, because the test compares the runs case by case.
    </p>
  {/if}
  {#if kind !== 'rubric'}
    <ul class="hint">
      {#each runs as run (run.id)}<li>
          <a href={runHref(run.id)} dir="auto">{run.label}</a>: {about(run)}
        </li>{/each}
    </ul>
  {/if}
  {#if pairs.length > 1}<FigureTable label="Every pair" table={pairTable(pairs)} />{/if}
  {#if pairs.length > 0}<ComparedGraders {runs} />{/if}
</section>

<Likeness {result} />
{#if pairs.length > 0}<Differences {result} {sides} />{/if}
{#if result.published}<PublishedScores published={result.published} />{/if}

<style>
  section:first-of-type {
    margin-top: 1.25rem;
  }
  thead b {
    display: block;
    color: var(--ink);
    font-weight: 600;
  }
  thead th {
    font-weight: normal;
    line-height: 1.3;
  }
  /* On a tablet, each run's name takes a line of its own, above its figures. */
  @media (max-width: 58rem) {
    tr {
      display: grid;
      grid-template-columns: repeat(var(--harms), minmax(0, 1fr));
    }
    th:first-child {
      display: flex;
      flex-wrap: wrap;
      grid-column: 1 / -1;
      align-items: baseline;
      gap: 0 1rem;
      padding-bottom: 0;
      border: 0;
    }
    thead th:first-child {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
