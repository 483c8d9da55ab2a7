<script lang="ts">
  import { unitOf } from '../../domain/review/forms';
  import { count, humanise, number } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import RatingForm from './RatingForm.svelte';
  import SendBack from './SendBack.svelte';
  import { RatingSession } from './rating-session.svelte';

  let { id, rater }: { id: string; rater: string } = $props();
  const query = new Query(() => RatingSession.open(id, rater), { live: false });
</script>

<svelte:head><title>Blind review · Locum</title></svelte:head>

<Loaded {query}>
  {#snippet children(session)}
    {const { assignment, done, skipped, shown } = $derived(session)}
    {#if shown}
      <div class="row top">
        <h1 aria-live="polite">
          {humanise(unitOf(assignment.form))}
          {number(done.length + 1)} of {number(assignment.items.length)}
        </h1>
        <progress aria-label="Progress" value={done.length} max={assignment.items.length}></progress>
        <span class="hint">Rating blind as <bdi>{assignment.name}</bdi></span>
        <a href="#/review/{id}">Stop for now</a>
      </div>
      <RatingForm {session} />
    {:else}
      <Page title="That is all. Thank you." back={{ href: `#/review/${id}`, label: 'The review' }}>
        <p class="lead">
          You gave {count(done.length - skipped, 'rating')} and skipped {number(skipped)}. All are saved.
        </p>
        <div class="row">
          {#if !assignment.fromPack}<a class="button primary" href="#/review/{id}/results">
              See the results
            </a>{/if}
          {#if skipped > 0}<button onclick={() => session.revisitSkipped()}>
              Go back to the skipped
            </button>{/if}
          {#if done.length > 0}<button onclick={() => session.undo()}>Undo the last</button>{/if}
        </div>
        <Failure of={session} />
        {#if assignment.fromPack}<SendBack {id} primary />{/if}
      </Page>
    {/if}
  {/snippet}
</Loaded>

<style>
  .top {
    gap: 0.25rem 1.25rem;
    margin-block: -0.5rem 0.75rem;
  }
  h1 {
    margin: 0;
    font-size: 1.1875rem;
  }
  progress {
    flex: 1;
    width: auto;
  }
</style>
