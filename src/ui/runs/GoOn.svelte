<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { differencesIn, mixesModels } from '../../domain/model-change';
  import type { RunHeader } from '../../domain/run';
  import Failure from '../components/Failure.svelte';
  import Approval from '../privacy/Approval.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';

  interface Props {
    run: RunHeader;
    /** Of the button that goes on with the models as the run has them. */
    label: string;
    isPrimary?: boolean;
    cap?: number | null;
    onplain(): Promise<void>;
  }
  let { run, label, isPrimary = false, cap, onplain }: Props = $props();
  const { group, setId } = $derived(run);
  const action = new Action();
  const query = new Query(async () => ({
    ...(await engine.runs.mending(group)),
    set: await engine.cases.get(setId),
  }));
  const changes = $derived(query.value?.changes ?? []);
  const lines = $derived(
    new Set(changes.map((change) => `${change.before.label}: ${differencesIn(change).join('; ')}.`)),
  );
</script>

{#if query.value && changes.length > 0}
  {const { set, spec, unapproved } = $derived(query.value)}
  <div class="card">
    <strong>Since this run began, you changed</strong>
    <ul>
      {#each lines as line (line)}<li dir="auto">{line}</li>{/each}
    </ul>
    <p class="hint">
      What is done is kept. Only the open and failed cases get the change, and the results will say so.
      {#if changes.some(mixesModels)}
        <strong>This change alters how the model decides, so a new run would be fairer.</strong>
      {/if}
    </p>
    {#each unapproved as need (need.destination)}<Approval {set} {need} {spec} />{/each}
    <div class="row">
      <button
        class="primary"
        disabled={action.busy || unapproved.length > 0}
        onclick={() => action.run(() => engine.runs.goOnMended(group, cap))}
      >
        Go on with the changed model
      </button>
      <button disabled={action.busy} onclick={() => action.run(onplain)}>{label}, without the change</button>
    </div>
  </div>
{:else if query.value || query.error}
  <div class="row">
    <button class={{ primary: isPrimary }} disabled={action.busy} onclick={() => action.run(onplain)}>
      {label}
    </button>
    {#if run.cause || !isPrimary}<a href="#/models">Change a model first</a>{/if}
  </div>
{/if}
<Failure of={action} />
{#if /approv|may not go/i.test(`${run.cause} ${action.error}`)}
  <p><a href="#/privacy">See where these cases may go</a></p>
{/if}

<style>
  .card {
    margin: 0;
  }
  ul {
    margin: 0.25rem 0 0.5rem;
  }
</style>
