<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { MOST_RUNS } from '../../domain/analysis/comparison';
  import { graderName, withoutSuperseded } from '../../domain/run';
  import { count, dateTime, number } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';

  let { ids }: { ids: string[] } = $props();
  const query = new Query(() => engine.runs.list().then(withoutSuperseded));
  let ticked = $state<string[]>();

  /** The newest runs that were started together, or else the newest two of one case set. */
  function suggested(runs: RunSummary[]): string[] {
    const [newest] = runs;
    const together = runs.filter(({ run }) => run.group === newest?.run.group).slice(0, MOST_RUNS);
    const alike =
      together.length > 1 ? together : runs.filter(({ set }) => set.id === newest?.set.id).slice(0, 2);
    return alike.map(({ run }) => run.id);
  }

  const all = $derived(query.value ?? []);
  const wanted = $derived(ticked ?? (ids.length > 0 ? ids : suggested(all)));
  const chosen = $derived(
    all
      .map(({ run }) => run)
      .filter(({ id }) => wanted.includes(id))
      .sort((a, b) => a.createdAt - b.createdAt)
      .map(({ id }) => id),
  );
  const toggle = (id: string) =>
    (ticked = chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
</script>

<Page title="Compare" lead="Which is better, is it safe, and did the upgrade break anything?">
  {#snippet actions()}
    <a class="button" href="#/compare/quick">Quick comparison</a>
    {#if all.length > 1}
      <button
        class="primary"
        disabled={chosen.length < 2 || chosen.length > MOST_RUNS}
        onclick={() => go('/compare', { runs: chosen.join() })}
      >
        Compare {chosen.length < 2 ? 'runs' : count(chosen.length, 'run')}
      </button>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children(runs)}
      {#if runs.length < 2}
        <Empty title="A comparison needs two runs">
          <p>
            Run two models on the same cases, or one model before and after an upgrade. Locum then sets them
            side by side, safety first, and says when a gap could be chance.
          </p>
          <a class="button primary" href="#/runs/new">Start a run</a>
        </Empty>
      {:else}
        <p>Tick from 2 to {MOST_RUNS} runs. They are compared on the cases that they share.</p>
        {#each Map.groupBy(runs, ({ set }) => set.id) as [setId, own] (setId)}
          <section>
            <h2 dir="auto">{own[0]!.set.name}</h2>
            <table class="fixed">
              <thead>
                <tr><th>Model</th><th>Date</th><th>Grader</th><th class="numeric">Cases scored</th></tr>
              </thead>
              <tbody>
                {#each own as { run, figures } (run.id)}
                  <tr>
                    <th scope="row">
                      <label class="choice">
                        <input
                          type="checkbox"
                          checked={chosen.includes(run.id)}
                          onchange={() => toggle(run.id)}
                        />
                        <bdi>{run.label}</bdi>
                      </label>
                    </th>
                    <td>{dateTime(run.createdAt)}</td>
                    <td><bdi>{graderName(run) ?? 'None'}</bdi></td>
                    <td class="numeric">{number(figures.scored)} of {number(figures.cases)}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </section>
        {/each}
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  tbody :is(th, td) {
    padding-block: 0.25rem;
    vertical-align: middle;
  }
</style>
