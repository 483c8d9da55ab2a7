<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { type RunHeader, waitSentence } from '../../domain/run';
  import { count, dollars, duration, number } from '../../domain/words';
  import Confirm from '../components/Confirm.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import NumberInput from '../components/NumberInput.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import Batch from './Batch.svelte';
  import GoOn from './GoOn.svelte';

  /** The progress of its whole group is shown. */
  let { run }: { run: RunHeader } = $props();
  const group = $derived(run.group);
  const isOpen = $derived(run.state === 'running' || run.state === 'paused');
  const isRunning = $derived(run.state === 'running');
  const progress = new Query(async () => (isOpen ? engine.runs.progress(group) : null), {
    // A model that hangs stores nothing, so nothing else would show the wait.
    poll: () => isRunning,
  });
  const action = new Action();
  // In two steps, so that a refresh of the run does not undo what the user is typing.
  const storedCap = $derived(run.spendingCap ?? null);
  let cap = $derived(storedCap);
</script>

{#if run.state === 'cancelled'}
  <p class="hint"><span class="badge">Cancelled</span> The cases that had not been run are unscored.</p>
{:else if isOpen && progress.value}
  {const { runs, done, total, spent, secondsLeft, rateLimited, waits, finishing } = $derived(progress.value)}
  {const isGoing = $derived(runs.some(({ state }) => state === 'running'))}
  {const paused = $derived(runs.filter(({ state }) => state === 'paused'))}
  {const going = $derived(finishing === undefined ? 'Running' : 'Pausing')}
  <div class="progress">
    <progress value={done} max={total} aria-label="Answers done"></progress>
    <div class="row spread">
      <span>
        <strong>{isGoing ? going : run.batch ? 'Waiting for batch results' : 'Paused'}:</strong>
        {[
          `${number(done)} of ${number(total)} answers done`,
          spent !== undefined && `${dollars(spent)} spent`,
          secondsLeft && `about ${duration(secondsLeft)} left`,
          finishing
            ? `letting ${count(finishing, 'call')} finish`
            : rateLimited && 'waiting out a rate limit',
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <div class="row">
        {#if isGoing && finishing === undefined}
          <button onclick={() => action.run(() => engine.runs.pause(group))}>Pause</button>
        {:else if isGoing}
          <button onclick={() => action.run(() => engine.runs.pause(group, undefined, 0))}>Stop now</button>
        {/if}
        <Confirm label="Cancel run" question="Cancel this run?" onconfirm={() => engine.runs.cancel(group)}>
          What is graded so far is kept. The other cases stay unscored.
        </Confirm>
      </div>
    </div>
    <Failure of={action} />
    {#if run.batch}<Batch {group} setId={run.setId} />{/if}
    <div role="status">
      {#each waits as wait, index (index)}
        <Notice>
          {waitSentence(wait)}
          <div class="hint">The run waits for up to an hour, and goes on by itself. Keep this tab open.</div>
        </Notice>
      {/each}
      {#each new Set(paused.flatMap(({ cause }) => cause ?? [])) as cause (cause)}
        <Notice tone="warning">
          {cause}{#if isGoing}<div class="hint">The other models go on meanwhile.</div>{/if}
        </Notice>
      {/each}
    </div>
    {#if paused[0] && !run.batch}
      {#if storedCap !== null}
        <p><label>Spending cap, $ <NumberInput placeholder="None" bind:value={cap} /></label></p>
      {/if}
      <GoOn
        run={paused[0]}
        label={isGoing ? `Resume ${paused.map(({ label }) => label).join(', ')}` : 'Resume'}
        isPrimary
        {cap}
        onplain={() => engine.runs.resume(group, cap)}
      />
    {/if}
  </div>
{/if}

<style>
  .progress {
    margin-bottom: 1rem;
  }
</style>
