<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { dollars, duration, number } from '../../../domain/words';
  import Failure from '../../components/Failure.svelte';
  import Approval from '../../privacy/Approval.svelte';
  import { Action } from '../../state/action.svelte';
  import { Query } from '../../state/query.svelte';
  import { go } from '../../state/route.svelte';
  import type { RunForm } from './form.svelte';

  let { form }: { form: RunForm } = $props();
  const forecast = new Query(async () => (form.missing ? null : engine.runs.forecast(form.spec)));
  const action = new Action();

  async function start(): Promise<void> {
    const { ids } = await engine.runs.start(form.spec);
    go(ids.length > 1 ? '/runs' : `/runs/${ids[0]}`);
  }
</script>

<section class="card" aria-label="What to expect">
  <h2>What to expect</h2>
  {#if form.missing}
    <p class="muted">{form.missing}</p>
  {:else if forecast.value}
    {const { cases, calls, dollars: cost, unpriced, seconds, unapproved } = $derived(forecast.value)}
    <dl class="facts">
      <dt>Cases</dt>
      <dd>{number(cases)}</dd>
      <dt>Calls</dt>
      <dd>{number(calls.candidate)} to answer, {number(calls.grader)} to grade</dd>
      <dt>Cost</dt>
      <dd>
        {#if unpriced.length === 0}
          {cost > 0 ? `About ${dollars(cost)}`.replace('About under', 'Under') : 'Free'}
        {:else}
          {cost > 0 ? `Over ${dollars(cost)}` : 'Unknown'}
          <span class="hint">No <a href="#/models">price is set</a> for {unpriced.join(', ')}.</span>
        {/if}
      </dd>
      {#if !form.batch}
        <dt>Time</dt>
        <dd>Roughly {duration(seconds)}</dd>
      {/if}
    </dl>
    <p class="hint">
      {form.spec.stopEarly ? 'These are the most it could take: it may stop early.' : ''} This assumes answers of
      about 350 words, and a usual speed for any model that has not been checked. You can pause at any time.
    </p>
    {#each unapproved as need (need.destination)}
      {#if form.set}<Approval set={form.set} {need} spec={form.spec} />{/if}
    {/each}
  {/if}
  <Failure of={forecast} />
  <Failure of={action} />
  <button
    class="primary"
    disabled={Boolean(form.missing) || !forecast.value || forecast.value.unapproved.length > 0 || action.busy}
    onclick={() => action.run(start)}
  >
    Start the run
  </button>
</section>

<style>
  section {
    position: sticky;
    top: 1rem;
    margin: 0;
  }
  dl {
    margin-bottom: 0.75rem;
  }
  dd .hint {
    display: block;
  }
  button {
    width: 100%;
  }
</style>
