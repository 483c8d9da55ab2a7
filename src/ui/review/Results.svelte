<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { type Form, isHarm, unitOf } from '../../domain/review/forms';
  import type { Queue } from '../../domain/review/review';
  import { tallySentence } from '../../presentation/grader-check';
  import { findingSentences } from '../../presentation/review';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Cautions from '../results/Cautions.svelte';
  import WithFindings from '../results/WithFindings.svelte';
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
      {#if runs.length > 0}
        <WithFindings ids={runs.map((run) => run.id)}>
          {#snippet children(found)}
            <Cautions cautions={found.cautions.filter(({ code }) => code === 'safety-disputed')} />
            {#if criteria}<ComparedGraders findings={found} />{/if}
            {#each isHarm(form) ? found.runs : [] as { id, label, severe } (id)}
              <SevereHarm runId={id} {label} harm={severe} />
            {/each}
          {/snippet}
        </WithFindings>
      {/if}
      {#if findings}<Findings {findings} />{/if}
      {#if queue === 'random'}<RaterAgreement rows={findings?.agreement ?? criteria ?? []} />{/if}
    {/if}
  {/snippet}
</Loaded>
