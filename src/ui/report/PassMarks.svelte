<script lang="ts">
  import { cautionsOn } from '../../domain/caution';
  import type { Findings } from '../../domain/findings';
  import { isPrior, type Judged } from '../../domain/plan/outcome';
  import { MARKED_HARMS, markText, type PassMark } from '../../domain/plan/plan';
  import {
    doubtText,
    evidenceText,
    HOW_JUDGED,
    outcomeSentences,
    RESULTS,
    timingSentence,
  } from '../../presentation/pass-marks';
  import { safetyHref } from '../compare/address';
  import Cautions from '../results/Cautions.svelte';
  import { casesHref } from '../runs/filter';
  import { href } from '../state/route.svelte';

  /** How these runs did against their case set's plan. It shows nothing if there is none. */
  let {
    findings,
    title = 'Pass marks',
    offersReport = true,
  }: { findings: Findings; title?: string; offersReport?: boolean } = $props();
  const outcome = $derived(findings.plan);
  const ids = $derived(findings.runs.map(({ id }) => id));
  const TONES = { met: 'good', missed: 'danger', 'cannot-tell': 'warning' };

  /** Exactly the cases that a figure counts. */
  function behind(mark: PassMark, { evidence }: Judged, id: string): string | undefined {
    if (mark.measure === 'grader-agreement') return href('/review', { run: id });
    if (evidence.of === 'corrected-score') return `#/review/grader/${id}`;
    if (mark.measure === 'score') return casesHref(id, { tag: mark.tag, kind: mark.kind, show: 'scored' });
    return evidence.of === 'harm' && evidence.harm.cases > 0
      ? safetyHref(id, MARKED_HARMS[mark.measure])
      : undefined;
  }
</script>

{#if outcome}
  <section aria-label={title}>
    <h2>{title}</h2>
    <p class="lead">{outcomeSentences(outcome).join(' ')}</p>
    <Cautions cautions={cautionsOn(findings.cautions, 'plan')} />
    <table class="fixed">
      <thead>
        <tr>
          <th scope="col">Pass mark</th>
          {#each outcome.runs as { id, label } (id)}<th scope="col" dir="auto">{label}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each outcome.plan.marks as mark, index (index)}
          <tr>
            <th scope="row" dir="auto">{markText(mark)}</th>
            {#each outcome.runs as { id, marks } (id)}
              {const judged = $derived(marks[index]!)}
              <td>
                <span class={['badge', TONES[judged.result]]}>{RESULTS[judged.result].mark}</span>
                <div class="small">
                  <a href={behind(mark, judged, id)}>{evidenceText(judged.evidence)}</a>{doubtText(
                    judged.doubt,
                  )}
                </div>
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="hint">
      {HOW_JUDGED}
      {#if isPrior(outcome)}{timingSentence(outcome)}{/if}
    </p>
    {#if offersReport}<a class="button" href={href('/report', { runs: ids.join(',') })}>Make a report</a>{/if}
  </section>
{/if}

<style>
  table {
    margin-bottom: 0.5rem;
  }
  td a {
    color: inherit;
  }
</style>
