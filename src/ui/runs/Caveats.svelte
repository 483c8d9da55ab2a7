<script lang="ts">
  import { caveatsOf } from '../../domain/figures';
  import { count } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Notice from '../components/Notice.svelte';
  import { casesHref } from './filter';
  import Retry from './Retry.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const { run, figures } = $derived(summary);

  const isForReview = $derived(figures.kinds.every(({ kind }) => kind === 'open') && !figures.failed);
</script>

{#if figures.unscored > 0 && !isForReview && (run.state !== 'running' || figures.failed > 0)}
  <Notice tone="warning">
    <p>
      <a href={casesHref(run.id, { show: 'unscored' })}>
        {count(figures.unscored, 'case is', 'cases are')} unscored
      </a>, and left out of the score.
    </p>
    <ul>
      {#each figures.reasons.slice(0, 4) as [reason, cases] (reason)}<li>
          {count(cases, 'case')}: {reason}
        </li>{/each}
    </ul>
    {#if figures.failed > 0 && (run.state !== 'paused' || run.batch)}<Retry {run} />{/if}
  </Notice>
{/if}
{#each caveatsOf(run, figures) as { text, show, isWarning }, index (index)}
  {#if isWarning}
    <Notice tone="warning">{text}</Notice>
  {:else}
    <p>
      {text}
      {#if show}<a href={casesHref(run.id, { show })}>
          {show === 'empty' ? 'See the cases' : 'Read the answers'}
        </a>{/if}
    </p>
  {/if}
{/each}

<style>
  p {
    margin-bottom: 0.4rem;
  }
  ul {
    margin: 0 0 0.5rem;
  }
</style>
