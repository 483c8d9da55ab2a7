<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { CHECK_TITLES, checkSentences, differenceSentence } from '../../domain/review/check';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import CheckNotice from './CheckNotice.svelte';

  let { runs }: { runs: { id: string; label: string }[] } = $props();
  const ids = $derived(runs.map(({ id }) => id).join());
  const query = new Query(async () => ({ asked: ids, ...(await engine.review.checks(ids.split(','))) }));
  const found = $derived(query.value?.asked === ids ? query.value : undefined);
  const isUnchecked = $derived(
    found?.checks.every(({ status, elsewhere }) => status === 'unchecked' && !elsewhere),
  );
</script>

<Failure of={query} />
{#if isUnchecked}
  <Notice tone="warning">
    <strong>{CHECK_TITLES.unchecked}.</strong>
    {checkSentences(found!.checks[0]!).join(' ')}
    <a href={href('/review/new', { run: ids })}>Have clinicians review a sample</a>
  </Notice>
{:else if found}
  {#each found.differences as { a, b, corrected } (`${a}-${b}`)}
    <p class="lead">{differenceSentence(corrected, runs[a]!.label, runs[b]!.label)}</p>
  {/each}
  {#each found.checks as check, n (n)}<CheckNotice
      runId={runs[n]!.id}
      label={runs[n]!.label}
      {check}
    />{/each}
{/if}
