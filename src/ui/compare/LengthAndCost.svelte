<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { frontierOf, offersOf } from '../../domain/analysis/length-cost';
  import type { CaseKind } from '../../domain/case';
  import { listed } from '../../domain/words';
  import {
    constantSentence,
    expenseChart,
    EXPENSES,
    lengthChart,
    lengthTable,
  } from '../../presentation/length-cost';
  import Figure from '../charts/Figure.svelte';
  import FigureTable from '../charts/FigureTable.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { runHref } from './address';

  let { ids, kind }: { ids: string[]; kind: CaseKind } = $props();
  let penalty = $state<number | null>(null);
  const query = new Query(() =>
    engine.compare.lengthAndCost(ids, kind, penalty === null ? undefined : penalty / 100),
  );
  const published = $derived(query.value?.published);
  const UNKNOWN = { dollars: 'No price is known for', seconds: 'No waiting time is known for' };
</script>

<section>
  <h2>Score against answer length</h2>
  <p class="hint">
    A longer answer has more chances to meet criteria, without being better for the patient. Each point is a
    group of cases with answers of about the same length.
  </p>
  <Loaded {query}>
    {#snippet children({ runs })}
      {#if runs.length === 0}
        <p class="muted">There is no scored case to show.</p>
      {:else}
        <Figure chart={lengthChart(runs)} />
        <FigureTable label="Length and score" table={lengthTable(runs)} />
        {#if published !== undefined && penalty === null}<p class="hint">
            {constantSentence(published)}
          </p>{/if}
      {/if}
    {/snippet}
  </Loaded>
  <div class="penalty">
    <Field
      label="Length penalty, in points for every 500 characters over 2,000"
      hint="Shorter answers gain as much. {published === undefined
        ? 'None is published for these cases: enter one to see a length-adjusted score. HealthBench is reported to use 2.99.'
        : 'Left empty, it is the one reported for this benchmark.'}"
    >
      <input
        type="number"
        min="0"
        max="100"
        step="any"
        placeholder={published ? (published * 100).toFixed(2) : undefined}
        bind:value={penalty}
      />
    </Field>
  </div>
</section>

{#if ids.length > 1 && query.value?.runs.length}
  {const { runs } = $derived(query.value)}
  {#each ['dollars', 'seconds'] as const as expense (expense)}
    {const offers = $derived(offersOf(runs, expense))}
    {const unknown = $derived(runs.filter((run) => run[expense] === null).map(({ label }) => label))}
    <section>
      <h2>{EXPENSES[expense].title}</h2>
      {#if offers.length > 0}
        <p>On the frontier: {listed(frontierOf(offers).map(({ label }) => label))}.</p>
        <p class="hint">
          The frontier holds the runs that no other beats for less. It goes by the scores as seen, so a small
          gap may be chance. Grading is not counted.
        </p>
        <Figure chart={expenseChart(expense, offers, runHref)} />
      {/if}
      {#if unknown.length > 0}<p class="muted">{UNKNOWN[expense]} {listed(unknown)}.</p>{/if}
    </section>
  {/each}
{/if}

<style>
  .penalty {
    margin-top: 1rem;
  }
  .penalty input {
    width: 7rem;
  }
</style>
