<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { tallySentence } from '../../domain/review/check';
  import { findingSentences } from '../../domain/review/findings';
  import { type Form, isHarm, unitOf } from '../../domain/review/forms';
  import type { Queue } from '../../domain/review/review';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';
  import ComparedGraders from './ComparedGraders.svelte';
  import Findings from './Findings.svelte';
  import RaterAgreement from './RaterAgreement.svelte';
  import SevereHarm from './SevereHarm.svelte';

  let { id, form, queue }: { id: string; form: Form; queue: Queue } = $props();
  const query = new Query(() => engine.review.results(id));
</script>

<Loaded {query}>
  {#snippet children({ tally, runs, criteria, findings })}
    {#if tally.rated === 0}
      <Empty title="Nothing is rated yet"><p>Results appear here as the ratings come in.</p></Empty>
    {:else}
      {#each findings && !isHarm(form) ? findingSentences(findings) : [] as sentence (sentence)}<p
          class="lead"
        >
          {sentence}
        </p>{/each}
      <p>
        <a href="#/review/{id}/ratings">{tallySentence(tally, unitOf(form))}</a>
        {#if queue === 'priority'}
          These answers were picked because they looked bad, so their ratings enter no estimate. Read them,
          and settle any
          <a href="#/review/{id}/disputes">disagreements</a>.
        {:else if tally.skipped + tally.unsure > 0}
          <span class="hint">Those are left out. If they were the hard cases, the figures are too kind.</span>
        {/if}
      </p>
      {#if criteria && runs.length > 0}<ComparedGraders {runs} />{/if}
      {#if isHarm(form)}
        {#each runs as run (run.id)}<SevereHarm runId={run.id} label={run.label} />{/each}
      {/if}
      {#if findings}<Findings {findings} />{/if}
      {#if queue === 'random'}<RaterAgreement rows={findings?.agreement ?? criteria ?? []} />{/if}
    {/if}
  {/snippet}
</Loaded>
