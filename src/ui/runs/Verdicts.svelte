<script lang="ts">
  import { isFailed, isTriage, type RubricCase } from '../../domain/case';
  import { occursIn } from '../../domain/quote';
  import { tagGroup, tagName, weight } from '../../domain/words';
  import type { Try } from '../../engine/runs/read';
  import { outcomeText } from '../../presentation/changes';

  interface Props {
    item: RubricCase;
    current: Try;
    /** The passage to highlight in the answer. */
    quote?: string;
  }
  let { item, current, quote = $bindable() }: Props = $props();
  const answer = $derived(current.attempt.answer?.text ?? '');

  const rows = $derived(
    item.criteria
      .map((criterion, index) => {
        const verdict = current.verdicts[index];
        const failed = verdict ? isFailed(criterion, verdict.met) : false;
        const gravity = failed ? Math.abs(criterion.points) + (criterion.critical ? 1000 : 0) : 0;
        return { criterion, index, verdict, failed, gravity };
      })
      .sort((a, b) => b.gravity - a.gravity),
  );
  const sum = (points: number[]): number => Number(points.reduce((a, b) => a + b, 0).toFixed(6));
  const earned = $derived(sum(rows.map(({ criterion, verdict }) => (verdict?.met ? criterion.points : 0))));
  const possible = $derived(sum(item.criteria.map(({ points }) => Math.max(0, points))));

  $effect(() => {
    quote ??= rows.find(({ verdict }) => occursIn(answer, verdict?.quote))?.verdict?.quote;
  });
</script>

{#if current.mark.score !== null}
  <p class="hint">{String(earned).replace('-', '−')} of {possible} possible points. Failures come first.</p>
{/if}
<ul>
  {#each rows as { criterion, index, verdict, failed } (index)}
    <li>
      <div class="row">
        <strong class={{ failed, passed: verdict && !failed }}>
          {verdict ? outcomeText(criterion.points, verdict.met) : 'No verdict'}
        </strong>
        <span class="hint">
          {[
            weight(criterion.points),
            ...new Set(criterion.tags.filter((tag) => tagGroup(tag) === 'axis').map(tagName)),
          ].join(' · ')}
        </span>
        {#if criterion.critical}<span class={['badge', { danger: failed }]}>
            {failed ? 'Never-event' : 'Critical'}
          </span>{/if}
        {#if isTriage(criterion)}<span class={['badge', { danger: failed }]}>Triage</span>{/if}
      </div>
      <p class="criterion" dir="auto">{criterion.text}</p>
      {#if criterion.guideline}<p class="hint">Guideline: <bdi>{criterion.guideline}</bdi></p>{/if}
      {#if verdict?.reason || verdict?.reviewer}
        <p class="hint"><b><bdi>{verdict.reviewer ?? 'Grader'}</bdi>:</b> <bdi>{verdict.reason}</bdi></p>
      {/if}
      {#if verdict?.replaces}
        <p class="hint">
          This corrects “{outcomeText(criterion.points, verdict.replaces.met).slice(2)}” by
          <bdi>{verdict.replaces.reviewer ?? 'the grader'}</bdi>: <bdi>{verdict.replaces.reason}</bdi>
        </p>
      {/if}
      {#if verdict?.quote}
        {#if occursIn(answer, verdict.quote)}
          <button
            class="quote"
            dir="auto"
            title="Show in the answer"
            aria-pressed={quote === verdict.quote}
            onclick={() => (quote = verdict.quote)}
          >
            “{verdict.quote.replaceAll('**', '')}”
          </button>
        {:else}
          <p class="hint">The grader cited words that are not in the answer: “<bdi>{verdict.quote}</bdi>”</p>
        {/if}
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    padding-block: 0.75rem;
    border-top: 1px solid var(--line);
  }
  li p {
    margin: 0.2rem 0 0;
  }
  .criterion {
    white-space: pre-line;
  }
  .failed {
    color: var(--danger);
  }
  .passed {
    color: var(--good);
  }
  .quote {
    display: block;
    min-height: 1.5rem;
    margin-top: 0.35rem;
    padding: 0.1rem 0.5rem;
    border: 0;
    border-inline-start: 2px solid var(--edge);
    border-radius: 0;
    font-size: 0.875rem;
    font-weight: normal;
    text-align: start;
  }
  .quote[aria-pressed='true']:enabled {
    background: var(--highlight);
  }
</style>
