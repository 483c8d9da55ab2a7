<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem, Source } from '../../domain/format';
  import { count, humanise } from '../../domain/words';
  import Notice from '../components/Notice.svelte';

  interface Props {
    problems: Problem[];
    unit: Source['unit'];
    /** What to do about the errors. */
    children?: Snippet;
  }
  let { problems, unit, children }: Props = $props();
  const FIRST = 6;
  const ofLevel = (wanted: Problem['level']) => problems.filter(({ level }) => level === wanted);
  const [errors, warnings] = $derived([ofLevel('error'), ofLevel('warning')]);
</script>

{#snippet lines(some: Problem[])}
  <ul>
    {#each some as { at, message }, index (index)}
      <li>
        {#if at}<b>{humanise(unit)} {at}:</b>{/if}
        {message}
      </li>
    {/each}
  </ul>
{/snippet}

{#snippet list(all: Problem[])}
  {@render lines(all.slice(0, FIRST))}
  {#if all.length > FIRST}
    <details><summary>Show the rest</summary>{@render lines(all.slice(FIRST))}</details>
  {/if}
{/snippet}

{#if errors.length > 0}
  <Notice tone="danger">
    <strong>{count(errors.length, 'problem')} to fix first. Nothing has been imported.</strong>
    {@render list(errors)}
    {@render children?.()}
  </Notice>
{/if}
{#if warnings.length > 0}
  <Notice tone="warning">
    <strong>Worth a look</strong>
    {@render list(warnings)}
  </Notice>
{/if}

<style>
  ul {
    margin: 0.25rem 0 0;
    padding-inline-start: 1.25rem;
    overflow-wrap: anywhere;
  }
  b,
  strong {
    font-weight: 600;
  }
</style>
