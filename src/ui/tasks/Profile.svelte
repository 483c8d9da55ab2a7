<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count } from '../../domain/words';
  import { METRIC_FAMILIES } from '../../presentation/task-results';
  import IntervalChart from '../charts/IntervalChart.svelte';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { go, route } from '../state/route.svelte';

  const query = new Query(() => engine.tasks.profile(route.query.get('run') ?? undefined));
</script>

<Loaded {query}>
  {#snippet children({ models, label, rows })}
    {#if models.length === 0}
      <Empty title="No results yet">
        <p>Run a model on several kinds of case, and its results will stand side by side here.</p>
        <a class="button primary" href="#/runs/new">Start a run</a>
      </Empty>
    {:else}
      <Field
        label="Model"
        hint="Its newest run on each case set. There is no overall figure: these scores measure unlike things."
      >
        <select
          value={models.find((model) => model.label === label)?.runId}
          onchange={({ currentTarget }) => go('/tasks', { run: currentTarget.value }, { replace: true })}
        >
          {#each models as model (model.runId)}<option value={model.runId}>{model.label}</option>{/each}
        </select>
      </Field>
      {#each METRIC_FAMILIES as { name, kinds, shows, hides } (name)}
        {const own = $derived(rows.filter(({ kind }) => kinds.includes(kind)))}
        {const unscored = $derived(own.reduce((sum, row) => sum + row.unscored, 0))}
        {#if own.length > 0}
          <section>
            <h2>{name}</h2>
            <dl class="facts">
              <dt>Shows</dt>
              <dd>{shows}</dd>
              <dt>Does not show</dt>
              <dd>{hides}</dd>
            </dl>
            <IntervalChart
              title="{label}: {name}"
              rows={own.map(({ name, estimate, runId }) => ({
                label: name,
                estimate,
                href: `#/runs/${runId}`,
              }))}
            />
            {#if unscored > 0}<p class="hint">
                {count(unscored, 'further case is', 'further cases are')} unscored.
              </p>{/if}
          </section>
        {/if}
      {/each}
      {const untested = $derived(
        METRIC_FAMILIES.filter(({ kinds }) => !rows.some(({ kind }) => kinds.includes(kind))),
      )}
      {#if untested.length > 0}
        <p class="muted">Not measured for this model: {untested.map(({ name }) => name).join(', ')}.</p>
      {/if}
    {/if}
  {/snippet}
</Loaded>
