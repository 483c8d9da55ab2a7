<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { KINDS } from '../../domain/task';
  import Empty from '../components/Empty.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href, route } from '../state/route.svelte';
  import Probes from './Probes.svelte';
  import Saturation from './Saturation.svelte';

  const query = new Query(async () => {
    const wanted = route.parts[2];
    const sets = await engine.cases.list();
    const set = sets.find(({ id }) => id === wanted) ?? sets[0];
    return { sets, trust: set && (await engine.tasks.trust(set.id)) };
  });
</script>

<Loaded {query}>
  {#snippet children({ sets, trust })}
    {#if !trust}
      <Empty title="No cases yet">
        <p>
          Bring a benchmark and run two or more models on it, to see whether it can still tell them apart.
        </p>
        <a class="button primary" href="#/cases">Bring cases</a>
      </Empty>
    {:else}
      <Field
        label="Case set"
        hint={trust.kind && trust.isMixed
          ? `Only its commonest kind of case is examined: ${KINDS[trust.kind].name}.`
          : undefined}
      >
        <select
          value={trust.set.id}
          onchange={({ currentTarget }) => go(`/tasks/trust/${currentTarget.value}`, {}, { replace: true })}
        >
          {#each sets as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </Field>
      {#key trust.set.id}
        {#if !trust.kind}
          <p>These cases have no right or wrong answers, so there is no ceiling to reach.</p>
        {:else if !trust.comparison}
          <Empty title="No scored cases to compare">
            <p>Run two or more models on the same cases, to see whether this set can tell them apart.</p>
            <a class="button primary" href={href('/runs/new', { set: trust.set.id })}>Start a run</a>
          </Empty>
        {:else}
          <Saturation {trust} />
        {/if}
        {#if trust.kind}<Probes {trust} />{/if}
      {/key}
    {/if}
  {/snippet}
</Loaded>
