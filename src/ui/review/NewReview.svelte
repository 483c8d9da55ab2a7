<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { FORMS, unitOf } from '../../domain/review/forms';
  import { MOST_REVIEWERS, QUEUES, suggestion } from '../../domain/review/review';
  import { graderName } from '../../domain/run';
  import { count, dateTime, number } from '../../domain/words';
  import Empty from '../components/Empty.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Notice from '../components/Notice.svelte';
  import Page from '../components/Page.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';
  import { NewReviewForm } from './new-review.svelte';

  const WAYS = {
    criteria: [
      'Mark each criterion',
      'Checks the grader and corrects its score. With no grader, this scores the run.',
    ],
    answer: ['Rate harm and quality', 'Finds what the criteria missed. Severe harm joins the safety view.'],
    pair: ['Choose between two answers', 'Shows which of two models reviewers prefer.'],
  };
  const PURPOSES = {
    random: 'Feeds the statistics.',
    priority: 'Never-events, the worst scores and graders in dispute. It finds harm, and enters no estimate.',
  };

  const form = new NewReviewForm();
  const action = new Action();
  const runs = new Query(() => engine.runs.list().then((all) => form.startFrom(all)), { live: false });
  const available = new Query(() => engine.review.available(form.choice), { live: false });

  const version = $derived(runs.value?.find(({ run }) => form.runIds.includes(run.id))?.run.versionId);
  const most = $derived(available.value?.cases ?? 0);
  const suggested = $derived(suggestion(form.form, form.queue, available.value?.byHand ?? false, most));
  const size = $derived(Math.min(form.size ?? suggested.size, most));
  const each = $derived.by(() => {
    const twice = form.reviewers > 1 ? form.overlapPercent / 100 : 0;
    return Math.ceil(((size / most) * (available.value?.sheets ?? 0) * (1 + twice)) / form.reviewers);
  });

  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const id = await action.run(() => engine.review.create(form.spec(size)));
    if (id) go(`/review/${id}`);
  }
</script>

{#snippet named(title: string, purpose: string)}
  <span>{title} <span class="hint">{purpose}</span></span>
{/snippet}

<Page title="Start a review" back={{ href: '#/review', label: 'Review' }}>
  <Loaded query={runs}>
    {#snippet children(all)}
      {#if all.length === 0}
        <Empty title="There are no answers to review yet">
          <p><a href="#/runs/new">Run a model</a> first, or <a href="#/">open the example study</a>.</p>
        </Empty>
      {:else}
        <form onsubmit={start}>
          <fieldset>
            <legend>Whose answers</legend>
            <div class="runs">
              {#each all.filter(({ run }) => !version || run.versionId === version) as { run, set } (run.id)}
                <label class="choice">
                  <input
                    type="checkbox"
                    value={run.id}
                    checked={form.runIds.includes(run.id)}
                    onchange={({ currentTarget }) =>
                      (form.runIds = currentTarget.checked
                        ? [...form.runIds, run.id]
                        : form.runIds.filter((id) => id !== run.id))}
                  />
                  {@render named(
                    run.label,
                    [set.name, dateTime(run.createdAt), graderName(run) ?? 'no grader'].join(' · '),
                  )}
                </label>
              {/each}
            </div>
            {#if all.some(({ run }) => version && run.versionId !== version)}
              <p class="hint">Untick these to see the runs on other cases.</p>
            {/if}
          </fieldset>
          <fieldset>
            <legend>What reviewers do</legend>
            {#each Object.entries(WAYS) as [way, [title, purpose]] (way)}
              <label class="choice">
                <input type="radio" value={way} bind:group={form.way} />{@render named(title!, purpose!)}
              </label>
            {/each}
          </fieldset>
          {#if form.forms.length > 1}
            <Field label="Form">
              <select bind:value={() => form.form, (variant) => (form.variant = variant)}>
                {#each form.forms as name (name)}
                  <option value={name}>{FORMS[name].name} ({FORMS[name].questions.length} questions)</option>
                {/each}
              </select>
            </Field>
          {/if}
          {#if form.way !== 'pair'}
            <fieldset>
              <legend>Which cases</legend>
              {#each ['random', 'priority'] as const as queue (queue)}
                <label class="choice">
                  <input type="radio" value={queue} bind:group={form.wantedQueue} />{@render named(
                    QUEUES[queue],
                    PURPOSES[queue],
                  )}
                </label>
              {/each}
            </fieldset>
          {/if}
          {#if available.error}
            <Notice tone="warning">{available.error}</Notice>
          {:else if available.value && most === 0}
            <Notice tone="warning">There is nothing to review in this queue.</Notice>
          {:else if available.value}
            <div class="sizes">
              <Field
                label="{form.queue === 'random' ? 'Cases' : 'Answers'}, of {number(most)}"
                hint={suggested.why}
              >
                <input
                  type="number"
                  min="1"
                  max={most}
                  required
                  bind:value={
                    () => (form.size === undefined ? size : form.size), (typed) => (form.size = typed)
                  }
                />
              </Field>
              <Field label="Reviewers" hint="Each gets a share, to rate here or from a pack.">
                <input type="number" min="1" max={MOST_REVIEWERS} required bind:value={form.reviewers} />
              </Field>
              {#if form.reviewers > 1}
                <Field label="Seen by two, %" hint="Shows how far clinicians agree with each other.">
                  <input type="number" min="0" max="100" required bind:value={form.overlapPercent} />
                </Field>
              {/if}
            </div>
            <Failure of={action} />
            <div class="row">
              <button class="primary" disabled={action.busy}>Draw the cases</button>
              {#if Number.isFinite(each)}
                <span class="muted" role="status">
                  About {count(each, unitOf(form.form))} for each reviewer.
                </span>
              {/if}
            </div>
          {/if}
        </form>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  fieldset {
    margin-bottom: 0.75rem;
  }
  .runs {
    max-height: 14rem;
    overflow-y: auto;
  }
  .choice .hint {
    margin-inline-start: 0.4rem;
  }
  .sizes {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr));
    gap: 0 1.5rem;
  }
  .sizes input {
    width: 7rem;
  }
</style>
