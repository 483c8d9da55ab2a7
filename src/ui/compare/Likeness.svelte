<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { graderModel } from '../../domain/analysis/like-for-like';
  import type { RunComparison } from '../../domain/findings';
  import { count } from '../../domain/words';
  import { differenceTable, likenessSentence } from '../../presentation/run-comparison';
  import FigureTable from '../charts/FigureTable.svelte';
  import Field from '../components/Field.svelte';
  import { go, href } from '../state/route.svelte';
  import { viewHref } from './address';
  import StartRuns from './StartRuns.svelte';

  let { result }: { result: RunComparison } = $props();
  const { kind, runs, differences, comparable, shared } = $derived(result);
  const ids = $derived(runs.map(({ id }) => id));
  const twins = $derived(
    [...Map.groupBy(runs, ({ source }) => source).values()].find(({ length }) => length > 1),
  );
  const graded = $derived(runs.filter(({ run }) => run.graders.length > 0));
  let chosen = $state<string>();
  const likeId = $derived(chosen ?? graded.at(-1)?.id);

  const compareAnew = (started: Map<string | undefined, string>): void =>
    go('/compare', { runs: ids.map((id) => started.get(id) ?? id).join(), kind });
</script>

<section>
  <h2>Is it like with like?</h2>
  {#if differences.length === 0}
    <p>{likenessSentence(result)}</p>
  {:else}
    <p>
      {comparable
        ? 'Not quite. A gap may come from these differences, and not from the model alone.'
        : 'No, so Locum names no winner.'}
      {#if differences.some(({ code }) => code === 'cases')}
        Scores are kept to the {count(shared, 'shared case')}; safety counts every case.
      {/if}
    </p>
    <div class="differences"><FigureTable label="What differs" table={differenceTable(result)} /></div>
  {/if}
  {#if twins}
    <p>
      Two of these runs hold the same answers.
      <a href={viewHref('changes', { a: twins[0]!.id, b: twins[1]!.id })}>
        See where their graders disagree
      </a>.
    </p>
  {:else if !comparable && likeId}
    <div class="card">
      <h3>Regrade with one grader</h3>
      <Field
        label="Grade every run as this one was graded"
        hint="The answers are reused, and the present runs are kept."
      >
        <select value={likeId} onchange={(event) => (chosen = event.currentTarget.value)}>
          {#each graded as { id, label, run } (id)}<option value={id}>
              {label}: {graderModel(run)}
            </option>{/each}
        </select>
      </Field>
      <StartRuns
        label="Regrade and compare"
        plan={() => engine.compare.regradeSpecs(ids, likeId, kind)}
        onstarted={compareAnew}
      />
    </div>
  {:else if !comparable}
    <a class="button primary" href={href('/runs/new', { set: runs[0]!.set.id, answers: ids.join() })}>
      Regrade with one grader
    </a>
  {/if}
</section>

<style>
  .differences {
    margin-bottom: 1rem;
    overflow-wrap: anywhere;
  }
  .differences :global(table) {
    table-layout: fixed;
  }
</style>
