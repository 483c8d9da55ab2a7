<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { defaultPassRule, isRightOrWrong } from '../../domain/analysis/reliability';
  import type { CaseKind } from '../../domain/case';
  import { count } from '../../domain/words';
  import { scoreText } from '../../presentation/changes';
  import {
    passChart,
    passRuleText,
    reliabilitySentence,
    spreadSentence,
    worstAtChart,
  } from '../../presentation/reliability';
  import Figure from '../charts/Figure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { tryHref } from './address';
  import CaseLink from './CaseLink.svelte';

  let { ids, kind }: { ids: string[]; kind: CaseKind } = $props();
  const usual = $derived(defaultPassRule(kind));
  let least: number | null = $derived(usual.least * 100);
  let noNeverEvent = $derived(usual.noNeverEvent);
  let chosen = $state<string>();
  const query = new Query(() =>
    engine.compare.reliability(ids, kind, {
      least: least === null ? usual.least : least / 100,
      noNeverEvent,
    }),
  );
</script>

<section>
  <h2>Reliability</h2>
  {#if !isRightOrWrong(kind) && query.value?.runs.length !== 0}
    <div class="row rule">
      <label>
        A try passes with a score of at least
        <input type="number" min="0" max="100" bind:value={least} /> %
      </label>
      {#if kind === 'rubric'}
        <label class="choice"><input type="checkbox" bind:checked={noNeverEvent} />and no never-event</label>
      {/if}
    </div>
  {/if}
  <Loaded {query}>
    {#snippet children({ runs, rule })}
      {#if runs.length === 0}
        <p class="muted">
          Not measured. A model can answer the same question well once and badly the next time. To see how
          often, start a run with three or more repeats.
        </p>
      {:else}
        {#each runs as { id, label, reliability } (id)}
          <p class="lead">
            {#if ids.length > 1}<b><bdi>{label}</bdi>:</b>{/if}
            {reliabilitySentence(reliability)}
          </p>
        {/each}
        <p class="hint">
          {#if isRightOrWrong(kind)}A pass is {passRuleText(rule, kind)}.{/if}
          {#if runs.length < ids.length}Runs without repeats are left out.{/if}
        </p>
        <h3>The worst of k tries</h3>
        <p class="hint">
          The score if each patient got the worst of k answers. A steep fall means an unsteady model.
        </p>
        <Figure chart={worstAtChart(runs)} />
        {const { id, label, reliability } = $derived(runs.find((run) => run.id === chosen) ?? runs[0]!)}
        {const { leftOut, unsteady, tries } = $derived(reliability)}
        <div class="row detail">
          <h3>Passing in k tries</h3>
          {#if runs.length > 1}<select
              aria-label="Run"
              value={id}
              onchange={(event) => (chosen = event.currentTarget.value)}
            >
              {#each runs as run (run.id)}<option value={run.id}>{run.label}</option>{/each}
            </select>{/if}
        </div>
        <p class="hint">
          {spreadSentence(reliability)}
          {#if leftOut > 0}Left out, as not every try is scored: {count(leftOut, 'case')}.{/if}
        </p>
        <Figure chart={passChart(reliability)} />
        {#if unsteady.length > 0}
          <table aria-label="Least steady cases of {label}">
            <thead>
              <tr>
                <th>Least steady cases</th>
                {#each ['Worst try', 'Best try', 'Passed'] as heading (heading)}<th class="numeric">
                    {heading}
                  </th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each unsteady as row (row.position)}
                <tr>
                  <th scope="row"><CaseLink href={tryHref(id, row)} {...row} /></th>
                  <td class="numeric">{scoreText(row.score)}</td>
                  <td class="numeric">{scoreText(row.best)}</td>
                  <td class="numeric">{row.passes} of {tries}</td>
                </tr>
              {/each}
            </tbody>
          </table>
        {:else}
          <p>Every case scored the same on all its tries.</p>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  .rule {
    margin-bottom: 0.75rem;
  }
  input[type='number'] {
    width: 5rem;
  }
  h3 {
    margin-top: 1.5rem;
  }
  .detail {
    align-items: baseline;
  }
</style>
