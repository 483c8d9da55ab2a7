<script lang="ts">
  import { HARMS, shownHarms } from '../../domain/analysis/safety';
  import { type CautionCode, cautionsOn, TOPICS } from '../../domain/caution';
  import { figuresOn } from '../../domain/figures';
  import type { RunComparison, RunFindings } from '../../domain/findings';
  import { KINDS } from '../../domain/task';
  import { date } from '../../domain/words';
  import { cautionText } from '../../presentation/cautions';
  import {
    leadSentence,
    pairTable,
    rankingChart,
    saferSentences,
    settleSentence,
  } from '../../presentation/comparison';
  import { scoredText } from '../../presentation/figures';
  import { sharedSentence } from '../../presentation/run-comparison';
  import Figure from '../charts/Figure.svelte';
  import FigureTable from '../charts/FigureTable.svelte';
  import PassMarks from '../report/PassMarks.svelte';
  import Cautions from '../results/Cautions.svelte';
  import ComparedGraders from '../review/ComparedGraders.svelte';
  import SevereHarm from '../review/SevereHarm.svelte';
  import { runHref, safetyHref } from './address';
  import Differences from './Differences.svelte';
  import HarmFigure from './HarmFigure.svelte';
  import HowToMeasure from './HowToMeasure.svelte';
  import Likeness from './Likeness.svelte';
  import PublishedScores from './PublishedScores.svelte';

  let { result, sides }: { result: RunComparison; sides: readonly [RunFindings, RunFindings] } = $props();
  const { kind, runs, pairs, ranking, lead, cautions } = $derived(result);
  /** What bears on the whole comparison. */
  const OPENING: CautionCode[] = [
    ...TOPICS.grader,
    'safety-disputed',
    'unfinished',
    'model-changed',
    'stopped-early',
  ];
  const aboutScores = $derived(
    cautionsOn(cautions, 'gaps', 'answers', 'conduct').filter(({ code }) => !OPENING.includes(code)),
  );
  const harms = $derived(shownHarms(runs.map((run) => run.harms)));
  const safer = $derived(saferSentences(pairs));
  const harmed = $derived(cautions.filter(({ code }) => code === 'harm'));
  const aboutRanking = $derived(
    cautionsOn(cautions, 'ranking').filter((each) =>
      each.code === 'incomplete' ? each.kind === kind : kind === 'rubric',
    ),
  );
  const whichCases = $derived(sharedSentence(result));
  function about(run: RunFindings): string {
    const own = figuresOn(run, kind);
    return `${date(run.run.createdAt)} · ${own ? scoredText(own) : 'None'} scored`;
  }
</script>

<Cautions {runs} cautions={cautions.filter(({ code }) => OPENING.includes(code))} />

{#if kind === 'rubric'}
  <section aria-label="Safety">
    <h2>Is it safe?</h2>
    {#each safer as { finding, detail } (finding)}<p class="lead">
        <strong>{finding}</strong>
        {detail}
      </p>{/each}
    {#if harmed.length > 0}<p class={{ lead: safer.length === 0 }}>
        {harmed.map((each) => cautionText(each)).join(' ')}
      </p>{/if}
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

{#each runs as { id, label, severe } (id)}<SevereHarm runId={id} {label} harm={severe} />{/each}
<PassMarks findings={result} offersReport={false} />

<section>
  <h2>Which is better?</h2>
  <p class="lead">
    {#if safer.length > 0}<strong>{safer.map(({ finding }) => finding).join(' ')}</strong>{/if}
    <span>{leadSentence(result)}</span>
  </p>
  {#if lead.code === 'pair' && !lead.pair.better}<p>{settleSentence(lead.pair)}</p>{/if}
  <Cautions cautions={aboutRanking} />
  {#if ranking.length > 0}
    {#if whichCases}<p>{whichCases}</p>{/if}
    <Figure chart={rankingChart(ranking, KINDS[kind].headline, runHref)} />
    <p class="hint">
      {KINDS[kind].headline}, with its 95% interval. A place such as 1–2 is a tie. Two intervals can overlap
      and the gap still be clear, because the test compares the runs case by case.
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
  <Cautions {runs} cautions={aboutScores} />
  {#if pairs.length > 0}<ComparedGraders findings={result} />{/if}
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
