<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { HOW_JUDGED, isPrior, outcomeSentences, RESULTS, timingSentence } from '../../domain/plan/outcome';
  import { markText, type PassMark } from '../../domain/plan/plan';
  import Notice from '../components/Notice.svelte';
  import { casesHref } from '../runs/filter';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  /** How these runs did against their case set's plan. It shows nothing if there is none. */
  let {
    ids,
    title = 'Pass marks',
    offersReport = true,
  }: { ids: string[]; title?: string; offersReport?: boolean } = $props();
  const query = new Query(() => engine.report.judgeRuns([...ids]));
  const TONES = { met: 'good', missed: 'danger', 'cannot-tell': 'warning' };

  function behind(mark: PassMark, id: string): string {
    if (mark.measure === 'grader-agreement') return href('/review', { run: id });
    return casesHref(id, mark.measure === 'score' ? { tag: mark.tag } : { show: 'safety' });
  }
</script>

{#if query.value}
  {const outcome = $derived(query.value)}
  <section aria-label={title}>
    <h2>{title}</h2>
    <p class="lead">{outcomeSentences(outcome).join(' ')}</p>
    {#if !isPrior(outcome)}<Notice tone="warning">{timingSentence(outcome)}</Notice>{/if}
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
              {const { result, found } = $derived(marks[index]!)}
              <td>
                <span class={['badge', TONES[result]]}>{RESULTS[result].mark}</span>
                <a class="small" href={behind(mark, id)}>{found}</a>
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
    display: block;
    color: inherit;
  }
</style>
