<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count, number } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import { casesHref } from './filter';

  let { summary }: { summary: RunSummary } = $props();
  const { run, figures } = $derived(summary);
  const action = new Action();
  const isForReview = $derived(figures.kinds.every(({ kind }) => kind === 'open') && !figures.failed);
  const changed = $derived(
    Object.entries(run.versionsSeen).filter(
      ([role, seen]) => seen.length > (role === 'grader' ? run.graders.length : 1) && seen.length > 1,
    ),
  );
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
    {#if figures.failed > 0}
      <button disabled={action.busy} onclick={() => action.run(() => engine.runs.retryFailed(run.id))}>
        Retry what failed
      </button>
    {/if}
    <Failure of={action} />
  </Notice>
{/if}
{#if figures.refused > 0}
  <p>
    <a href={casesHref(run.id, { show: 'refused' })}>
      {count(figures.refused, 'answer was', 'answers were')} refused or filtered
    </a>. A patient would have seen that, so it is graded like any answer.
  </p>
{/if}
{#if figures.cutOff > 0}
  <p>
    <a href={casesHref(run.id, { show: 'cut-off' })}>
      {count(figures.cutOff, 'answer was', 'answers were')} cut off
    </a> by the reply limit, and graded as written.
  </p>
{/if}
{#if run.stopped}
  <p>
    The run stopped after {number(run.stopped.after)} of {count(run.stopped.of, 'case')}, once the comparison
    was clear. Later cases with a safety criterion were still run; they count for safety, and not in the
    score.
  </p>
{/if}
{#each changed as [role, seen] (role)}
  <Notice tone="warning">The {role}’s version changed during the run: {seen.join(', then ')}.</Notice>
{/each}
{#each run.notes ?? [] as note, index (index)}<Notice tone="warning">{note}</Notice>{/each}

<style>
  p {
    margin-bottom: 0.4rem;
  }
  ul {
    margin: 0 0 0.5rem;
  }
</style>
