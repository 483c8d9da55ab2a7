<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { isGraded } from '../../domain/analysis/like-for-like';
  import type { CaseKind } from '../../domain/case';
  import type { RunFindings } from '../../domain/findings';
  import Field from '../components/Field.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href } from '../state/route.svelte';
  import StartRuns from './StartRuns.svelte';

  let { like, kind }: { like: RunFindings; kind: CaseKind } = $props();
  const id = $derived(like.id);
  const models = new Query(() => engine.models.list());
  let chosen = $state<string>();
  const modelId = $derived(
    chosen ?? (models.value?.find((model) => model.id === like.run.candidate?.id) ?? models.value?.[0])?.id,
  );
</script>

<section class="card">
  <h2>Run again</h2>
  {#if !modelId}
    <p class="muted">To test a new version on these cases, first <a href="#/models">add a model</a>.</p>
  {:else if isGraded(kind) && like.run.graders.length === 0}
    <p class="muted">
      These verdicts were not given by one of your graders. To test a new version like for like,
      <a href={href('/runs/new', { set: like.set.id, answers: id })}>
        run it and regrade these answers together
      </a>.
    </p>
  {:else}
    <Field
      label="Model"
      hint="With the cases, grader and repeats of {like.label}, and then compared with it. The model is asked afresh."
    >
      <select value={modelId} onchange={(event) => (chosen = event.currentTarget.value)}>
        {#each models.value ?? [] as model (model.id)}<option value={model.id}>{model.label}</option>{/each}
      </select>
    </Field>
    <StartRuns
      label="Run again with this model"
      plan={async () => [await engine.compare.againSpec(id, modelId)]}
      onstarted={(started) => go('/compare/changes', { runs: [id, ...started.values()].join() })}
    />
  {/if}
</section>
