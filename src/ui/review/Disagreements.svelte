<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { isFailed } from '../../domain/case';
  import { criterionOptions, MET, NOT_MET } from '../../domain/review/forms';
  import { shortName } from '../../domain/review/review';
  import { weight } from '../../domain/words';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  const SIZE = 10;
  let { runId, tag }: { runId: string; tag?: string } = $props();
  let offset = $state(0);
  const query = new Query(() => engine.review.disagreements(runId, tag, offset, SIZE));
</script>

<Loaded {query}>
  {#snippet children({ rows, total })}
    {#if total === 0}<p class="muted">The grader and the clinicians agreed on every one.</p>{/if}
    <ul class="ruled">
      {#each rows as { position, repeat, caseId, criterion, points, grader, reason, labels }, n (offset + n)}
        {const said = (met: boolean) => criterionOptions(points)[met ? MET : NOT_MET]}
        <li>
          <div class="row">
            <a href={href(`/runs/${runId}/cases/${position}`, { try: repeat || undefined })}>
              Case <bdi>{caseId}</bdi>
            </a>
            <span class="hint">{weight(points)}</span>
            {#if !isFailed({ points }, grader)}<span class="badge danger">The grader passed it</span>{/if}
          </div>
          <p class="criterion" dir="auto">{criterion}</p>
          <p class="small">
            {#each labels as { rater, met }, at (at)}<span class="label">
                <bdi>{shortName(rater)}</bdi>: <strong>{said(met)}</strong>.
              </span>{/each}
            Grader: <strong>{said(grader)}</strong>. <bdi class="muted">{reason}</bdi>
          </p>
        </li>
      {/each}
    </ul>
    <Pager {offset} size={SIZE} {total} onmove={(next) => (offset = next)} />
  {/snippet}
</Loaded>

<style>
  li p {
    margin: 0.15rem 0 0;
  }
  .criterion {
    white-space: pre-line;
  }
  .label {
    margin-inline-end: 0.3rem;
  }
</style>
