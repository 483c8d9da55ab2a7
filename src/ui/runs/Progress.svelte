<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunHeader } from '../../domain/run';
  import { dollars, duration, number } from '../../domain/words';
  import Confirm from '../components/Confirm.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import Batch from './Batch.svelte';

  let { run }: { run: RunHeader } = $props();
  const group = $derived(run.group);
  const isOpen = $derived(run.state === 'running' || run.state === 'paused');
  const progress = new Query(async () => (isOpen ? engine.runs.progress(group) : null));
  const action = new Action();
  // In two steps, so that a refresh of the run does not undo what the user is typing.
  const storedCap = $derived(run.spendingCap ?? null);
  let cap = $derived(storedCap);
</script>

{#if run.state === 'cancelled'}
  <p class="hint"><span class="badge">Cancelled</span> The cases that had not been run are unscored.</p>
{:else if isOpen && progress.value}
  {const { done, total, spent, secondsLeft, rateLimited } = $derived(progress.value)}
  <div class="progress">
    <progress value={done} max={total} aria-label="Answers done"></progress>
    <div class="row spread">
      <span>
        <strong>
          {run.state === 'running' ? 'Running' : run.batch ? 'Waiting for batch results' : 'Paused'}:
        </strong>
        {[
          `${number(done)} of ${number(total)} answers done`,
          spent !== undefined && `${dollars(spent)} spent`,
          secondsLeft && `about ${duration(secondsLeft)} left`,
          rateLimited && 'waiting out a rate limit',
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <div class="row">
        {#if run.state === 'running'}
          <button disabled={action.busy} onclick={() => action.run(() => engine.runs.pause(group))}>
            Pause
          </button>
        {:else if !run.batch}
          {#if run.spendingCap}
            <label>Spending cap, $ <input type="number" min="0.01" step="any" bind:value={cap} /></label>
          {/if}
          <button
            class="primary"
            disabled={action.busy}
            onclick={() => action.run(() => engine.runs.resume(group, cap))}
          >
            Resume
          </button>
        {/if}
        <Confirm label="Cancel run" question="Cancel this run?" onconfirm={() => engine.runs.cancel(group)}>
          What is graded so far is kept. The other cases stay unscored.
        </Confirm>
      </div>
    </div>
    {#if run.batch}<Batch {group} setId={run.setId} />{/if}
    {#if run.cause}<Notice tone="warning"><span role="status">{run.cause}</span></Notice>{/if}
    <Failure of={action} />
    {#if /approv|may not go/i.test(`${run.cause} ${action.error}`)}<p>
        <a href="#/privacy">See where these cases may go</a>
      </p>{/if}
  </div>
{/if}

<style>
  .progress {
    margin-bottom: 1rem;
  }
  input {
    width: 6rem;
  }
</style>
