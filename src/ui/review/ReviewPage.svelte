<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { FORMS } from '../../domain/review/forms';
  import { QUEUES } from '../../domain/review/review';
  import { count, dateTime } from '../../domain/words';
  import type { Overview } from '../../engine/review/read';
  import Confirm from '../components/Confirm.svelte';
  import Empty from '../components/Empty.svelte';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';
  import Disputes from './Disputes.svelte';
  import RatedList from './RatedList.svelte';
  import Results from './Results.svelte';
  import Reviewers from './Reviewers.svelte';

  let { id, tab = 'reviewers' }: { id: string; tab?: string } = $props();
  const query = new Query(() => engine.review.overview(id));
  const TABS = {
    reviewers: 'Reviewers',
    results: 'Results',
    ratings: 'Ratings and comments',
    disputes: 'Disagreements',
  };

  let isUnblinded = $state(false);

  const isUnderWay = ({ shares, raters }: Overview): boolean =>
    shares.some((size, share) => {
      const own = raters.filter((rater) => rater.share === share);
      return size > 0 && (own.length === 0 || own.some(({ rated, skipped }) => rated + skipped < size));
    });

  async function remove(): Promise<void> {
    await engine.review.remove(id);
    go('/review');
  }
</script>

<Loaded {query}>
  {#snippet children(review)}
    {const { origin, form, createdAt } = $derived(review)}
    {const about = $derived(
      origin ? [origin.set.name, QUEUES[origin.queue], count(origin.models, 'model')] : ['From a pack'],
    )}
    <Page
      title={FORMS[form].name}
      lead={[...about, dateTime(createdAt)].join(' · ')}
      back={{ href: '#/review', label: 'Review' }}
    >
      {#snippet actions()}
        <Confirm label="Delete review" question="Delete this review?" onconfirm={remove}>
          {origin
            ? 'Its ratings and comments go for good, and ratings from its packs can no longer be merged. Verdicts that it gave or corrected stay in their runs.'
            : 'Its cases and your ratings are removed from this computer. Send your ratings back first.'}
        </Confirm>
      {/snippet}
      {#if origin}
        <ExampleNotice set={origin.set} />
        <Tabs
          label="Review"
          tabs={Object.entries(TABS).map(([name, label]) => ({
            label,
            href: `#/review/${id}/${name}`,
            current: tab === name,
          }))}
        />
      {/if}
      {#if !origin || tab === 'reviewers'}
        <Reviewers {review} />
      {:else if isUnderWay(review) && !isUnblinded}
        <Empty title="Rating is still going on">
          <p>
            These pages show the models’ names, the grader’s verdicts and everyone’s ratings. If you have
            answers left to rate, do that first.
          </p>
          <button onclick={() => (isUnblinded = true)}>I have none left: show them</button>
        </Empty>
      {:else if tab === 'disputes'}
        <Disputes {id} {form} />
      {:else if tab === 'ratings'}
        <RatedList {id} />
      {:else}
        <Results {id} {form} queue={origin.queue} />
      {/if}
    </Page>
  {/snippet}
</Loaded>
