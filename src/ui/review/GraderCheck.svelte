<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { CHECK_TITLES, checkSentences } from '../../domain/review/check';
  import type { RunSummary } from '../../engine/runs/read';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const id = $derived(summary.run.id);
  const query = new Query(() => engine.review.graderCheck(id));
  const check = $derived(query.value);
</script>

<Failure of={query} />
{#if check && check.status !== 'needless'}
  {const { status, agreement, jury, tally } = $derived(check)}
  <Notice tone={status === 'unchecked' || status === 'begun' ? 'warning' : 'info'}>
    <strong>{CHECK_TITLES[status]}.</strong>
    {checkSentences(check).join(' ')}
    {#if agreement}
      <a href="#/review/grader/{id}">See the grader’s report card</a>
    {:else if status === 'test'}
      <a href={href('/runs/new', { set: summary.set.id, answers: id })}>Choose a grader</a>
    {:else if tally.drawn > 0}
      <a href={href('/review', { run: id })}>Go to the review</a>
    {:else}
      <a href={href('/review/new', { run: id })}>
        {status === 'by-hand'
          ? 'Score it by hand'
          : jury
            ? 'Have clinicians rate a sample'
            : 'Check the grader'}
      </a>
    {/if}
  </Notice>
{/if}
