<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunHeader } from '../../domain/run';
  import { expectedOf, JURY_AXES, KINDS, letterOf, type TaskCase } from '../../domain/task';
  import { humanise, percent } from '../../domain/words';
  import type { Try } from '../../engine/runs/read';
  import { FIGURE_NAMES, NORMALISATION, UNREAD_NAMES } from '../../presentation/task-results';
  import Folded from './Folded.svelte';
  import Prompt from './Prompt.svelte';

  let { run, item, current }: { run: RunHeader; item: TaskCase; current: Try } = $props();
  const { mark, attempt } = $derived(current);
  const { expected = [], given = [], unread, published } = $derived(mark.detail ?? {});
  const hasReference = $derived(['overlap', 'jury', 'open'].includes(item.kind));
  const likeness = $derived(
    ['rouge1', 'rouge2', 'rougeL', 'bleu', 'chrf'].flatMap((key) => {
      const value = mark.parts?.[key] ?? mark.parts?.[`sentence_${key}`];
      return value === undefined ? [] : `${FIGURE_NAMES[key]![0]} ${percent(value)}`;
    }),
  );
</script>

<dl class="facts">
  {#if mark.parsed !== undefined}
    <dt>Read in the reply</dt>
    <dd dir="auto"><strong>{unread ? UNREAD_NAMES[unread] : mark.parsed || 'None'}</strong></dd>
  {/if}
  {#if expectedOf(item)}
    <dt>{hasReference ? 'Reference' : 'Right answer'}</dt>
    <dd dir="auto" class="text">{expectedOf(item)}</dd>
  {/if}
  {#if likeness.length > 0}
    <dt>Likeness</dt>
    <dd>{likeness.join(' · ')}<br /><span class="hint">{KINDS.overlap.explains}</span></dd>
  {/if}
  {#if published}
    <dt>Published rule</dt>
    <dd>{percent(published.score, 0)} by MedS-Bench’s own script</dd>
  {/if}
</dl>

{#if item.kind === 'choice'}
  <ul class="ruled" aria-label="Options">
    {#each item.options as option, index (index)}
      {const letter = $derived(letterOf(index))}
      <li>
        {letter}. <bdi>{option}</bdi>
        {#if item.expected.includes(letter)}<span class="badge good">Right</span>{/if}
        {#if given.includes(letter)}<span class="badge">Chosen</span>{/if}
      </li>
    {/each}
  </ul>
{:else if item.kind === 'entities' || item.kind === 'multilabel'}
  <ul class="ruled" aria-label="Items">
    {#each new Set([...expected, ...given]) as name (name)}
      <li>
        {#if !given.includes(name)}<span class="badge warning">Left out</span>
        {:else if !expected.includes(name)}<span class="badge warning">Added</span>
        {:else}<span class="badge good">Found</span>{/if}
        <bdi>{name}</bdi>
      </li>
    {/each}
  </ul>
  {#if item.kind === 'entities'}<p class="hint">{NORMALISATION}</p>{/if}
{:else if item.kind === 'jury'}
  <ul class="ruled" aria-label="Jurors">
    {#each run.graders as { label }, juror (juror)}
      {const rating = $derived(attempt.ratings?.[juror])}
      <li>
        <strong><bdi>{label}</bdi></strong>
        {#if rating}
          {#each JURY_AXES as axis (axis)}<span class="badge">
              {humanise(axis)}
              {rating.marks[axis]} of 5
            </span>{/each}
          <div dir="auto">{rating.reason}</div>
        {:else}<span class="muted">has not rated this answer.</span>{/if}
      </li>
    {/each}
  </ul>
{/if}

{#if run.candidate}
  <Folded label="The prompt as it was sent">
    <Prompt label="Prompt" read={() => engine.tasks.promptSent(run.id, mark.position)} />
  </Folded>
{/if}

<style>
  .text {
    white-space: pre-line;
  }
  .badge + .badge {
    margin-left: 0.25rem;
  }
</style>
