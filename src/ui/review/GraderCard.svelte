<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { shortName } from '../../domain/review/review';
  import { graderName } from '../../domain/run';
  import type { Estimate } from '../../domain/scorer';
  import { count, dateTime, humanise, number, tagGroup, tagName } from '../../domain/words';
  import {
    CHECK_TITLES,
    checkSentences,
    decimal,
    decimalFigure,
    percentFigure,
  } from '../../presentation/grader-check';
  import IntervalChart from '../charts/IntervalChart.svelte';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import Disagreements from './Disagreements.svelte';

  let { runId }: { runId: string } = $props();
  const query = new Query(() => Promise.all([engine.runs.summary(runId), engine.review.graderCard(runId)]));
  let tag = $state<string>();
  let disagreements = $state<HTMLElement>();

  const shown = (estimate: Estimate | undefined, as = decimalFigure): string =>
    estimate ? as(estimate) : 'Not measurable';
  const rowsOf = (rows: [string, Estimate | undefined][]) =>
    rows.flatMap(([label, estimate]) => (estimate ? { label, estimate } : []));

  function read(chosen: string): void {
    tag = chosen;
    disagreements?.focus();
  }
</script>

<Loaded {query}>
  {#snippet children([{ run, set }, { check, tags, raters, rivals }])}
    {const { agreement, corrected } = $derived(check)}
    {const [opening, ...findings] = $derived(checkSentences(check))}
    <Page
      title="The grader’s report card"
      lead="{graderName(run) ?? 'No grader'} · on {run.label} · {set.name}"
      back={{ href: `#/runs/${runId}`, label: 'The run' }}
    >
      {#snippet actions()}
        <a class="button" href={href('/runs/new', { set: set.id, answers: runId })}>
          {agreement ? 'Try another grader or prompt' : 'Grade these answers'}
        </a>
        {#if check.status !== 'test'}<a class="button" href={href('/review', { run: runId })}>
            Its reviews
          </a>{/if}
      {/snippet}
      <ExampleNotice {set} />
      <p class="lead"><strong>{CHECK_TITLES[check.status]}.</strong> {opening}</p>
      <p>{findings.join(' ')}</p>
      {#if agreement}
        <section>
          <h2>Agreement</h2>
          <table>
            <thead>
              <tr>
                <th>Who, against whom</th><th class="numeric">Cases</th><th class="numeric">Macro F1</th><th
                  class="numeric"
                >
                  Kappa
                </th>
              </tr>
            </thead>
            <tbody>
              {#snippet row(name: string, f1?: Estimate, kappa?: Estimate)}
                <tr>
                  <th scope="row">{name}</th><td class="numeric">{f1 && number(f1.n)}</td><td class="numeric">
                    {shown(f1)}
                  </td><td class="numeric">{shown(kappa)}</td>
                </tr>
              {/snippet}
              {@render row('The grader, against each clinician', agreement.f1, agreement.kappa)}
              {#if agreement.sharedF1}
                {@render row(
                  'The same, where several clinicians judged',
                  agreement.sharedF1,
                  agreement.sharedKappa,
                )}
                {@render row(
                  'Clinicians, against each other, on those',
                  agreement.cliniciansF1,
                  agreement.cliniciansKappa,
                )}
              {/if}
            </tbody>
          </table>
          <p class="hint">
            Macro F1 averages how well “met” and “not met” were each found: 1 is perfect and about 0.5 is
            chance. There is no fixed pass mark, so hold the grader against the clinicians’ own agreement.
            Kappa is agreement beyond chance, from 0 to 1. The brackets are 95% intervals.
          </p>
          <dl class="facts">
            <dt>Failures that the grader passed</dt>
            <dd>{shown(agreement.passedFailures, percentFigure)}</dd>
            <dt>Passes that the grader failed</dt>
            <dd>{shown(agreement.failedPasses, percentFigure)}</dd>
          </dl>
          {#if agreement.sharedF1}
            <details>
              <summary>Each of the {count(raters.length, 'clinician')}, against the others</summary>
              <dl class="facts">
                {#each raters as [name, f1] (name)}
                  <dt><bdi>{shortName(name)}</bdi></dt>
                  <dd>{shown(f1)}{f1 && `, on ${count(f1.n, 'case')}`}</dd>
                {/each}
              </dl>
            </details>
          {/if}
        </section>

        {#if check.status !== 'test'}
          <section>
            <h2>The clinician-corrected score</h2>
            {#if corrected}
              <IntervalChart
                title="Score by the grader, the ratings and both"
                rows={rowsOf([
                  ['Grader alone', corrected.grader],
                  ['Ratings alone', corrected.ratings],
                  ['Clinician-corrected', corrected.estimate],
                ])}
              />
              <p class="hint">
                The grader’s score on all the cases, moved by how far it was out on the rated ones
                (prediction-powered inference). It estimates what these clinicians would have given had they
                rated everything.
              </p>
            {:else}
              <p class="muted">
                This needs {count(check.needed, 'case')} from a random sample with a sure rating of every criterion.
              </p>
            {/if}
          </section>
        {/if}

        {#if rivals.length > 0}
          <section>
            <h2>Other graders, against the same ratings</h2>
            <table>
              <thead>
                <tr>
                  <th>Grader</th><th>Prompt</th><th class="numeric">Macro F1</th><th class="numeric">
                    Gain on this grader
                  </th>
                </tr>
              </thead>
              <tbody>
                {#each rivals as rival (rival.runId)}
                  <tr>
                    <th scope="row">
                      <a href="#/review/grader/{rival.runId}"><bdi>{rival.grader}</bdi></a>
                      <span class="hint">{dateTime(rival.createdAt)}</span>
                    </th>
                    <td>{rival.prompt}</td>
                    <td class="numeric">{shown(rival.f1)}</td>
                    <td class="numeric">{shown(rival.gain)}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
            <p class="hint">
              A gain whose interval includes {decimal(0)} may be chance. The best of many tries on the same ratings
              looks better than it is: confirm it on a new sample.
            </p>
          </section>
        {/if}

        {#each [...new Set(tags.map(([name]) => tagGroup(name)))].reverse() as group (group)}
          <section>
            <h2>By {group}</h2>
            <table class="small">
              <thead>
                <tr>
                  <th>{humanise(group)}</th>
                  <th class="numeric">Cases</th>
                  <th class="numeric">Grader’s macro F1</th>
                  <th class="numeric">Clinicians’ own</th>
                  <th class="numeric">Kappa</th>
                  <th class="numeric">Failures passed</th>
                </tr>
              </thead>
              <tbody>
                {#each tags.filter(([name]) => tagGroup(name) === group) as [name, own] (name)}
                  <tr>
                    <th scope="row">
                      <button class="quiet" title="Read its disagreements" onclick={() => read(name)}>
                        <bdi>{tagName(name)}</bdi>
                      </button>
                    </th>
                    <td class="numeric">{number(own.cases)}</td>
                    <td class="numeric">{shown(own.f1)}</td>
                    <td class="numeric">{shown(own.cliniciansF1)}</td>
                    <td class="numeric">{shown(own.kappa)}</td>
                    <td class="numeric">{shown(own.passedFailures, percentFigure)}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </section>
        {/each}

        <section>
          <div class="row">
            <h2 tabindex="-1" bind:this={disagreements}>Disagreements to read{tag && `: ${tagName(tag)}`}</h2>
            {#if tag}<button class="quiet" onclick={() => (tag = undefined)}>Show all</button>{/if}
          </div>
          {#key tag}<Disagreements {runId} {tag} />{/key}
        </section>
      {/if}
    </Page>
  {/snippet}
</Loaded>

<style>
  table + .hint {
    margin-top: 0.5rem;
  }
  th button.quiet {
    min-height: 1.5rem;
    padding: 0;
    text-align: start;
  }
</style>
