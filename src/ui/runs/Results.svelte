<script lang="ts">
  import { CONSENSUS_TAG, consensusErrorRate } from '../../domain/figures';
  import type { Findings } from '../../domain/findings';
  import { graderName } from '../../domain/run';
  import { KINDS } from '../../domain/task';
  import { count, interval, number, percent } from '../../domain/words';
  import { headlineOf } from '../../presentation/figures';
  import { decimalFigure } from '../../presentation/grader-check';
  import PublishedScores from '../compare/PublishedScores.svelte';
  import RunSafety from '../compare/RunSafety.svelte';
  import PassMarks from '../report/PassMarks.svelte';
  import Cautions from '../results/Cautions.svelte';
  import CheckNotice from '../review/CheckNotice.svelte';
  import TaskResults from '../tasks/TaskResults.svelte';
  import Breakdowns from './Breakdowns.svelte';
  import Caveats from './Caveats.svelte';
  import { casesHref } from './filter';

  /** The findings on one run. */
  let { findings }: { findings: Findings } = $props();
  const { cautions, comparisons, testsGraders } = $derived(findings);
  const summary = $derived(findings.runs[0]!);
  const { run, figures, check } = $derived(summary);
  const published = $derived(comparisons[0]?.published);
  const isBegun = $derived(
    figures.scored + figures.failed + figures.neverEvents.failed > 0 || run.state === 'finished',
  );
</script>

{#if isBegun && !testsGraders}<RunSafety {summary} />{/if}
<Cautions cautions={cautions.filter(({ code }) => code === 'safety-disputed')} />
{#if isBegun}<PassMarks {findings} />{/if}

{#each figures.kinds as own (own.kind)}
  {const { kind, score, scored, cases } = $derived(own)}
  {const consensus = $derived(consensusErrorRate(own))}
  <section>
    <h2>{figures.kinds.length > 1 ? `${KINDS[kind].name}: ` : ''}{headlineOf(own)}</h2>
    {#if score && own.testsGrader}
      <p class="lead">
        <bdi>{graderName(run)}</bdi> agreed with the physicians at a macro F1 of
        <strong>{decimalFigure(score)}</strong>, with {number(scored)} of {count(cases, 'case')} scored.
      </p>
      <p class="hint">
        The mean of F1 for “met” and for “not met”, against each physician’s label. Chance is about 0.50.
      </p>
    {:else if score}
      <p class="lead">
        <bdi>{run.label}</bdi> scored
        <a href={casesHref(run.id, { kind, show: 'scored' })}><strong>{percent(score.value)}</strong></a>
        ({score.low === null ? '' : '95% interval '}{interval(score)}), with {number(scored)} of {count(
          cases,
          'case',
        )} scored{run.stopped ? ' before an early stop' : ''}.
      </p>
      <p class="hint">
        {KINDS[kind].explains} The interval is where the score would likely lie on many more cases like these.
      </p>
    {:else}
      <p class="lead">{kind === 'open' ? KINDS.open.explains : 'No case has been scored yet.'}</p>
    {/if}
    {#if consensus}
      <p>
        Consensus error rate:
        <a href={casesHref(run.id, { tag: CONSENSUS_TAG, show: 'scored' })}>
          <strong>{percent(consensus.value)}</strong>
        </a>
        ({interval(consensus)}; {count(consensus.n, 'case')}).
        <span class="hint">The share missed of the criteria on which HealthBench’s physicians agreed.</span>
      </p>
    {/if}
    {#if isBegun && own === figures.kinds[0]}
      <Caveats {run} {figures} {cautions} />
      <CheckNotice runId={run.id} {check} />
    {/if}
  </section>
  {#if kind !== 'rubric'}<TaskResults {summary} figures={own} />{/if}
  <Breakdowns runId={run.id} figures={own} />
{/each}

{#if published}<PublishedScores {published} />{/if}
