<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { type Form, questionsOf, UNSURE } from '../../domain/review/forms';
  import { MOST_COMMENT, MOST_NAME } from '../../domain/review/review';
  import { dateTime } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import SheetView from './SheetView.svelte';

  interface Props {
    id: string;
    form: Form;
    item: number;
    adjudicator: string;
  }
  let { id, form, item, adjudicator = $bindable() }: Props = $props();
  const query = new Query(() => engine.review.dispute(id, item));
  const action = new Action();
  let acting = $state<number>();

  async function rule(event: SubmitEvent, question: number): Promise<void> {
    event.preventDefault();
    const given = new FormData(event.currentTarget as HTMLFormElement);
    const ruling = {
      item,
      question,
      choice: Number(given.get('choice')),
      why: String(given.get('why')),
      by: adjudicator,
    };
    acting = question;
    await action.run(() => engine.review.rule(id, ruling));
  }
</script>

<Loaded {query}>
  {#snippet children({ sheet, opinions, questions })}
    {const asked = $derived(questionsOf(form, sheet.criteria))}
    <div class="columns">
      <div><div class="sheet"><SheetView {sheet} /></div></div>
      <div>
        <Field
          label="Who is ruling"
          hint={form === 'criteria'
            ? 'A ruling corrects the run’s verdict, and keeps the earlier one. The grader’s report card uses only blind ratings.'
            : 'A ruling takes the place of the replies in the results.'}
        >
          <input
            placeholder="Your name or initials"
            autocomplete="off"
            maxlength={MOST_NAME}
            bind:value={adjudicator}
          />
        </Field>
        {#each opinions.filter(({ comment }) => comment) as { name, comment } (name)}
          <p class="small"><strong><bdi>{name}</bdi> commented:</strong> <bdi>{comment}</bdi></p>
        {/each}
        {#each questions as { question, graders, rulings } (question)}
          {const { text, hint, options } = $derived(asked[question]!)}
          {const said = (choice: number | null) => options[choice ?? UNSURE] ?? 'Unsure'}
          <div class="card" role="group" aria-label={text}>
            <h3 dir="auto">{text} <span class="hint">{hint}</span></h3>
            <ul class="small">
              {#each opinions as { name, choices } (name)}
                <li><bdi>{name}</bdi>: <strong>{said(choices[question]!)}</strong></li>
              {/each}
              {#each graders as { name, choice, reason }, n (n)}
                <li><bdi>{name}</bdi>: <strong>{said(choice)}</strong>. <bdi class="muted">{reason}</bdi></li>
              {/each}
              {#each rulings as { by, choice, why, at } (at)}
                <li>
                  <span class={['badge', { good: at === rulings.at(-1)!.at }]}>
                    {at === rulings.at(-1)!.at ? 'Ruling' : 'Earlier ruling'}
                  </span>
                  <bdi>{by}</bdi>: <strong>{said(choice)}</strong>. <bdi>{why}</bdi>
                  <span class="muted">{dateTime(at)}</span>
                </li>
              {/each}
            </ul>
            {#key rulings.length}
              <details open={rulings.length === 0}>
                <summary hidden={rulings.length === 0}>Change the ruling</summary>
                <form onsubmit={(event) => rule(event, question)}>
                  <div class="row" role="radiogroup" aria-label="Ruling">
                    {#each options as option, choice (choice)}
                      <label class="choice">
                        <input type="radio" name="choice" value={choice} required />{option}
                      </label>
                    {/each}
                  </div>
                  <div class="row">
                    <input
                      name="why"
                      aria-label="Why"
                      placeholder="Why"
                      dir="auto"
                      autocomplete="off"
                      maxlength={MOST_COMMENT}
                      required
                    />
                    <button disabled={action.busy}>Settle</button>
                  </div>
                </form>
              </details>
            {/key}
            {#if acting === question}<Failure of={action} />{/if}
          </div>
        {/each}
      </div>
    </div>
  {/snippet}
</Loaded>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr));
    gap: 1.5rem;
    margin-top: 1rem;
  }
  .sheet {
    position: sticky;
    top: 0.5rem;
  }
  .card {
    margin-bottom: 0.75rem;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  details {
    margin-block: 0.5rem 0;
  }
  input[name='why'] {
    flex: 1;
  }
</style>
