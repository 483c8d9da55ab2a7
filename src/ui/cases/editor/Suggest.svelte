<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import type { CaseSet } from '../../../domain/case';
  import { type DraftCase, type DraftCriterion, tidied } from '../../../domain/draft';
  import Dialog from '../../components/Dialog.svelte';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import Approval from '../../privacy/Approval.svelte';
  import { Action } from '../../state/action.svelte';
  import { Query } from '../../state/query.svelte';

  let { set, item, ondraft }: { set: CaseSet; item: DraftCase; ondraft(drafted: DraftCriterion[]): void } =
    $props();
  let asking = $state(false);
  const models = new Query(() => engine.models.list(), { live: false });
  // In two steps, so that a refresh of the list does not undo the user's choice.
  const firstId = $derived(models.value?.[0]?.id);
  let modelId = $derived(firstId);
  const approval = new Query(async () =>
    asking && modelId ? engine.cases.approvalToSuggest(set.id, modelId) : undefined,
  );
  const action = new Action();

  async function draft(): Promise<void> {
    const drafted = await action.run(() =>
      engine.cases.suggestCriteria(set.id, modelId!, tidied($state.snapshot(item))),
    );
    if (!drafted || !asking) return;
    ondraft(drafted);
    asking = false;
  }
</script>

<button
  type="button"
  disabled={!item.conversation.some(({ content }) => content.trim())}
  onclick={() => (asking = true)}
>
  Draft criteria with a model
</button>
{#if asking}
  <Dialog title="Draft criteria with a model" onclose={() => (asking = false)}>
    {#if modelId}
      <p>
        The model is sent this conversation and its criteria. What it suggests is a draft until you accept it.
        A model that you mean to test may favour its own habits, so choose another.
      </p>
      <Field label="Model">
        <select bind:value={modelId}>
          {#each models.value! as { id, label } (id)}<option value={id}>{label}</option>{/each}
        </select>
      </Field>
      {#if approval.value}<Approval
          {set}
          cases={[tidied($state.snapshot(item))]}
          need={{
            destination: approval.value,
            roles: ['grader'],
            models: models.value!.filter(({ id }) => id === modelId),
          }}
        />{/if}
      <Failure of={approval} />
      <Failure of={action} />
    {:else}
      <p>First <a href="#/models">add a model</a>. This case is saved as a draft.</p>
    {/if}
    <div class="row">
      <button
        type="button"
        class="primary"
        disabled={!modelId || Boolean(approval.value) || action.busy}
        onclick={draft}
      >
        {action.busy ? 'Drafting…' : 'Draft criteria'}
      </button>
      <button type="button" onclick={() => (asking = false)}>Cancel</button>
    </div>
  </Dialog>
{/if}
