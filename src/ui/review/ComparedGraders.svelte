<script lang="ts">
  import type { Findings } from '../../domain/findings';
  import { CHECK_TITLES, checkSentences, differenceSentence } from '../../presentation/grader-check';
  import Notice from '../components/Notice.svelte';
  import { href } from '../state/route.svelte';
  import CheckNotice from './CheckNotice.svelte';

  let { findings }: { findings: Findings } = $props();
  const { runs, corrected } = $derived(findings);
  const isUnchecked = $derived(runs.every(({ check }) => check.status === 'unchecked' && !check.elsewhere));
</script>

{#if isUnchecked}
  <Notice tone="warning">
    <strong>{CHECK_TITLES.unchecked}.</strong>
    {checkSentences(runs[0]!.check).join(' ')}
    <a href={href('/review/new', { run: runs.map(({ id }) => id).join() })}>
      Have clinicians review a sample
    </a>
  </Notice>
{:else}
  {#each corrected as pair, index (index)}<p class="lead">{differenceSentence(pair)}</p>{/each}
  {#each runs as { id, label, check } (id)}<CheckNotice runId={id} {label} {check} />{/each}
{/if}
