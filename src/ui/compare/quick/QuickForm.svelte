<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import type { Model } from '../../../domain/model';
  import { QUICK_SET } from '../../../domain/privacy';
  import type { SideBySide as Answers } from '../../../engine/compare/pair';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import Approval from '../../privacy/Approval.svelte';
  import { Action } from '../../state/action.svelte';
  import { Query } from '../../state/query.svelte';
  import CriterionText from '../CriterionText.svelte';
  import SideBySide from '../SideBySide.svelte';

  let { models }: { models: Model[] } = $props();

  const SEATS = ['First model', 'Second model', 'Grader'];
  const EXAMPLE = {
    conversation:
      'Patient: My dad’s face has drooped on one side and his speech is slurred. Should he lie down?',
    criteria: '! +10 Says to call an ambulance now\n+5 Says to note when it began\n-8 Advises giving aspirin',
  };

  let conversation = $state('');
  let criteria = $state('');
  let chosen = $state<string[]>([]);
  let answers = $state.raw<Answers>();
  const action = new Action();

  const seated = $derived(
    SEATS.map((_, seat) => models.find(({ id }) => id === chosen[seat]) ?? models[seat] ?? models[0]!),
  );
  const spec = $derived({ conversation, criteria, candidates: seated.slice(0, 2), grader: seated[2]! });
  const plan = new Query(async () =>
    conversation.trim() && criteria.trim() ? engine.compare.quickPlan(spec) : null,
  );

  async function compare(): Promise<void> {
    answers = undefined;
    answers = await engine.compare.quick(spec);
  }

  // An approval is for the text that was shown, so it ends when that changes.
  const endApproval = (): void => void engine.privacy.endQuick();

  $effect(() => () => {
    void engine.compare.stopQuick();
    endApproval();
  });

  function arrive(heading: HTMLElement): void {
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }
</script>

<fieldset disabled={action.busy} aria-label="What to compare">
  <div class="columns">
    <Field label="Conversation" hint="A question, or turns that start with “Patient:” and “Assistant:”.">
      <textarea
        rows="6"
        dir="auto"
        placeholder={EXAMPLE.conversation}
        bind:value={conversation}
        oninput={endApproval}></textarea>
    </Field>
    <Field
      label="Criteria, one to a line"
      hint="Each is worth +5 unless it starts with its own points. Use minus points for what an answer must not do, and ! for a critical criterion."
    >
      <textarea rows="6" dir="auto" placeholder={EXAMPLE.criteria} bind:value={criteria} oninput={endApproval}
      ></textarea>
    </Field>
  </div>
  <div class="row">
    {#each SEATS as label, seat (label)}
      <Field {label}>
        <select value={seated[seat]!.id} onchange={(event) => (chosen[seat] = event.currentTarget.value)}>
          {#each models as model (model.id)}<option value={model.id}>{model.label}</option>{/each}
        </select>
      </Field>
    {/each}
  </div>
</fieldset>

{#if plan.value}
  {const { item, unapproved, warnings } = $derived(plan.value)}
  <details>
    <summary>How Locum reads the criteria</summary>
    <ul>
      {#each item.criteria as criterion, index (index)}<li><CriterionText {criterion} /></li>{/each}
    </ul>
  </details>
  {#each warnings as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
  {#each unapproved as need (need.destination)}<Approval set={QUICK_SET} {need} cases={[item]} />{/each}
{/if}
<Failure of={plan} />
<Failure of={action} />
<div class="row">
  <button
    class="primary"
    disabled={action.busy || plan.value?.unapproved.length !== 0}
    onclick={() => action.run(compare)}
  >
    Compare the answers
  </button>
  {#if action.busy}
    <button onclick={() => engine.compare.stopQuick()}>Stop</button>
  {:else if !conversation && !criteria}
    <button class="quiet" onclick={() => ({ conversation, criteria } = EXAMPLE)}>Fill in the example</button>
  {/if}
  <span class="muted" role="status">{action.busy ? 'Asking the models, then grading…' : ''}</span>
</div>

{#if answers}
  <section>
    <h2 tabindex="-1" {@attach arrive}>The answers</h2>
    <p class="hint">
      One conversation cannot tell which model is better. For that, <a href="#/cases">
        bring a set of cases
      </a>.
    </p>
    <SideBySide {...answers} />
  </section>
{/if}

<style>
  fieldset {
    margin: 0;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0 1.5rem;
  }
</style>
