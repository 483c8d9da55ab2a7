<script lang="ts">
  import { route } from '../state/route.svelte';
  import Assignment from './Assignment.svelte';
  import GraderCard from './GraderCard.svelte';
  import NewReview from './NewReview.svelte';
  import ReviewList from './ReviewList.svelte';
  import ReviewPage from './ReviewPage.svelte';

  const id = $derived(route.parts[1]);
  const tab = $derived(route.parts[2]);
  const rater = $derived(route.parts[3]);
</script>

{#key `${id}/${id === 'grader' && tab}/${rater}`}
  {#if !id}
    <ReviewList />
  {:else if id === 'new'}
    <NewReview />
  {:else if id === 'grader' && tab}
    <GraderCard runId={tab} />
  {:else if tab === 'rate' && rater}
    <Assignment {id} {rater} />
  {:else}
    <ReviewPage {id} {tab} />
  {/if}
{/key}
