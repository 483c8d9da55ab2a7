<script lang="ts">
  import type { GraderCheck } from '../../domain/review/check';
  import { CHECK_TITLES, checkSentences, CONCERNS, correctedSentence } from '../../presentation/grader-check';
  import Notice from '../components/Notice.svelte';
  import { href } from '../state/route.svelte';

  /** `label` names the model, where several are shown together. */
  let { runId, check, label }: { runId: string; check: GraderCheck; label?: string } = $props();
  const { status, agreement, corrected, jury, tally } = $derived(check);
  const concern = $derived(check.concern && CONCERNS[check.concern]);
  const sentences = $derived(checkSentences(check));
  const main = $derived(corrected ? [concern, correctedSentence(corrected)] : sentences.slice(0, 1));
  const rest = $derived(sentences.filter((sentence) => !main.includes(sentence)));
</script>

{#if status !== 'needless'}
  <Notice tone={concern || status === 'unchecked' || status === 'begun' ? 'warning' : 'info'}>
    <strong>
      {#if label}<bdi>{label}</bdi>: {CHECK_TITLES[status].toLowerCase()}.{:else}{CHECK_TITLES[status]}.{/if}
    </strong>
    {main.join(' ')}
    {#if agreement || status === 'test'}
      <a href="#/review/grader/{runId}">See the grader’s report card</a>
    {:else if tally.drawn > 0}
      <a href={href('/review', { run: runId })}>Go to the review</a>
    {:else}
      <a href={href('/review/new', { run: runId })}>
        {status === 'by-hand'
          ? 'Score it by hand'
          : jury
            ? 'Have clinicians rate a sample'
            : 'Check the grader'}
      </a>
    {/if}
    {#if rest.length > 0}<div class="small">{rest.join(' ')}</div>{/if}
  </Notice>
{/if}

<style>
  div {
    margin-top: 0.25rem;
  }
</style>
