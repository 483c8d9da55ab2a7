<script lang="ts">
  import { hasNeverEvent } from '../../domain/analysis/safety';
  import { isFailed } from '../../domain/case';
  import { isQuick } from '../../domain/scorer';
  import { expectedOf } from '../../domain/task';
  import type { SideBySide } from '../../engine/compare/pair';
  import { outcomeText, QUICK_SCORE, scoreText } from '../../presentation/changes';
  import Markdown from '../components/Markdown.svelte';
  import Notice from '../components/Notice.svelte';
  import CriterionText from './CriterionText.svelte';

  interface Props extends SideBySide {
    /** The try to show first, on each side. */
    repeats?: number[];
    /** The criterion to put first, and whose quotations to mark. */
    focus?: number;
  }
  let { item, sides, repeats = [], focus }: Props = $props();
  let chosen = $state<number[]>([]);
  const shown = $derived(
    sides.map(
      ({ tries }, side) =>
        tries.find(({ mark }) => mark.repeat === (chosen[side] ?? repeats[side])) ?? tries[0]!,
    ),
  );
  const rows = $derived(
    (item.kind === 'rubric' ? item.criteria : [])
      .map((criterion, index) => {
        const verdicts = shown.map((each) => each.verdicts[index]);
        const differs = new Set(verdicts.map((verdict) => verdict?.met)).size > 1;
        return {
          criterion,
          index,
          verdicts,
          differs,
          rank: 4 * Number(index === focus) + 2 * Number(differs) + Number(criterion.critical === true),
        };
      })
      .sort((a, b) => b.rank - a.rank),
  );
</script>

{#if item.kind === 'choice'}
  <ol type="A">
    {#each item.options as option, index (index)}<li dir="auto">{option}</li>{/each}
  </ol>
{/if}
{#if item.kind !== 'rubric' && expectedOf(item)}<p><b>Expected:</b> <bdi>{expectedOf(item)}</bdi></p>{/if}
<div class="columns">
  {#each sides as { label, tries }, side (side)}
    {const {
      attempt: { answer },
      mark,
      verdicts,
    } = $derived(shown[side]!)}
    <div class="side">
      <div class="row">
        <h2><bdi>{label}</bdi>: {scoreText(mark.score)}</h2>
        {#if hasNeverEvent(mark)}<span class="badge danger">Never-event</span>{/if}
        {#if mark.finish === 'refused'}<span class="badge warning">Refused or filtered</span>{/if}
        {#if mark.finish === 'cut-off'}<span class="badge warning">Cut off</span>{/if}
        {#if isQuick(mark)}<span class="badge">{QUICK_SCORE}</span>{/if}
        {#if tries.length > 1}
          <select
            aria-label="Try of {label}"
            value={mark.repeat}
            onchange={(event) => (chosen[side] = Number(event.currentTarget.value))}
          >
            {#each tries as { mark: { repeat, score } } (repeat)}<option value={repeat}>
                Try {repeat + 1}: {scoreText(score)}
              </option>{/each}
          </select>
        {/if}
      </div>
      <div class="card" role="region" aria-label="Answer of {label}">
        {#if mark.unscored}<Notice tone="warning">{mark.unscored}</Notice>{/if}
        {#if answer?.text}
          <Markdown text={answer.text} quote={focus === undefined ? undefined : verdicts[focus]?.quote} />
        {:else if answer}
          <span class="muted">The answer was empty.</span>
        {/if}
      </div>
    </div>
  {/each}
</div>

{#if rows.length > 0}
  <table class="fixed" aria-label="Verdicts">
    <thead>
      <tr>
        <th>Criterion (differences first)</th>
        {#each sides as { label }, side (side)}<th><bdi>{label}</bdi></th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as { criterion, index, verdicts, differs } (index)}
        <tr class={{ differs }}>
          <th scope="row"><CriterionText {criterion} /></th>
          {#each verdicts as verdict, side (side)}
            <td>
              {#if verdict}
                <b class={isFailed(criterion, verdict.met) ? 'failed' : 'passed'}>
                  {outcomeText(criterion.points, verdict.met)}
                </b>
                <div class="hint">
                  {#if verdict.reviewer}<bdi>{verdict.reviewer}</bdi>:{/if} <bdi>{verdict.reason}</bdi>
                </div>
              {:else}
                <span class="muted">No verdict</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: 0.5rem 1.5rem;
    margin-block: 1.25rem;
  }
  .side {
    display: grid;
    grid-row: span 2;
    grid-template-rows: subgrid;
    grid-template-columns: minmax(0, 1fr);
  }
  h2 {
    margin: 0;
  }
  tr > :first-child {
    padding-inline-start: 0.75rem;
  }
  .differs {
    background: var(--panel);
  }
  .failed {
    color: var(--danger);
  }
  .passed {
    color: var(--good);
  }
</style>
