<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { FORMS } from '../../domain/review/forms';
  import { QUEUES } from '../../domain/review/review';
  import { count, dateTime, number } from '../../domain/words';
  import Empty from '../components/Empty.svelte';
  import FileDrop from '../components/FileDrop.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import OpenPack from './OpenPack.svelte';

  const query = new Query(() => engine.review.list());
  const run = $derived(route.query.get('run') ?? undefined);
  let file = $state.raw<File>();
  const total = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);
</script>

<Page
  title="Review"
  lead="Clinicians rate answers blind. That finds harm, and shows how far the grader can be trusted."
>
  {#snippet actions()}
    <a class="button primary" href={href('/review/new', { run })}>Start a review</a>
  {/snippet}
  <Loaded {query}>
    {#snippet children(all)}
      {const shown = $derived(all.filter(({ origin }) => !run || origin?.runIds.includes(run)))}
      {#if shown.length === 0}
        <Empty title={run ? 'This run has not been reviewed' : 'No reviews yet'}>
          <p>
            Locum draws a random sample from your runs, and shows it one answer at a time, with no model’s
            name and no grader’s verdict. Reviewers can mark criteria, rate harm, or choose between two
            answers.
          </p>
        </Empty>
      {:else}
        <table>
          <thead>
            <tr><th>Review</th><th>Cases</th><th>Started</th><th class="numeric">Rated</th></tr>
          </thead>
          <tbody>
            {#each shown as { id, form, origin, createdAt, raters, shares } (id)}
              <tr>
                <th scope="row"><a href="#/review/{id}">{FORMS[form].name}</a></th>
                <td>
                  {#if origin}
                    <bdi>{origin.set.name}</bdi>
                    <div class="hint">{QUEUES[origin.queue]} · {count(origin.models, 'model')}</div>
                  {:else}From a pack{/if}
                </td>
                <td>{dateTime(createdAt)}</td>
                <td class="numeric">
                  {number(total(raters.map(({ rated }) => rated)))} of {number(total(shares))}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
      {#if shown.length < all.length}<p><a href="#/review">Show the reviews of every run</a></p>{/if}
    {/snippet}
  </Loaded>
  <section>
    <h2>Were you sent a review pack?</h2>
    <FileDrop
      label="Open a review pack"
      hint="Choose the .age file or drop it here. You need only its passphrase."
      onfiles={([first]) => (file = first)}
    />
  </section>
</Page>
{#if file}<OpenPack {file} onclose={() => (file = undefined)} />{/if}
