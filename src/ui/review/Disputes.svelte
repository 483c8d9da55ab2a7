<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { Form } from '../../domain/review/forms';
  import { number } from '../../domain/words';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import DisputeView from './DisputeView.svelte';

  let { id, form }: { id: string; form: Form } = $props();
  const query = new Query(() => engine.review.disputes(id));
  let chosen = $state<number>();
  let adjudicator = $state('');

  const listed = $derived(query.value ?? []);
  const at = $derived(listed.findIndex(({ item }) => item === chosen));
  const open = $derived(listed.filter((each) => each.open > 0));
  const nextOpen = $derived(
    listed.slice(at + 1).find((each) => each.open > 0) ?? open.find(({ item }) => item !== chosen),
  );

  // It stays on an answer once that is settled, so that the ruling can be read back.
  $effect(() => {
    if (at < 0) chosen = (open[0] ?? listed[0])?.item;
  });
</script>

<Loaded {query}>
  {#if at < 0}
    <Empty title="No disagreements to settle">
      <p>Where reviewers differ from each other or from the grader, the answer comes here for a ruling.</p>
    </Empty>
  {:else}
    <div class="row spread">
      <span role="status">
        <strong>Answer {number(at + 1)} of {number(listed.length)}.</strong>
        {open.length > 0 ? `${number(open.length)} still to settle.` : 'All are settled.'}
        {#if listed[at]!.isGrave}<span class="badge danger">About safety</span>{/if}
      </span>
      <div class="row">
        <button disabled={at === 0} onclick={() => (chosen = listed[at - 1]!.item)}>Previous</button>
        <button disabled={at === listed.length - 1} onclick={() => (chosen = listed[at + 1]!.item)}>
          Next
        </button>
        <button
          class={{ primary: listed[at]!.open === 0 }}
          disabled={!nextOpen}
          onclick={() => (chosen = nextOpen!.item)}
        >
          Next unsettled
        </button>
      </div>
    </div>
    {#key chosen}<DisputeView {id} {form} item={listed[at]!.item} bind:adjudicator />{/key}
  {/if}
</Loaded>
