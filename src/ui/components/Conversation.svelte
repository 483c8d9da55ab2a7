<script lang="ts">
  import type { Turn } from '../../domain/case';
  import Markdown from './Markdown.svelte';

  let { turns }: { turns: Turn[] } = $props();
  const SPEAKERS = { system: 'Instructions', user: 'User', assistant: 'Assistant' };
</script>

{#each turns as turn, index (index)}
  <div class={turn.role}>
    <span class="hint">{SPEAKERS[turn.role]}</span>
    {#if turn.role === 'assistant'}<Markdown text={turn.content} />{:else}<p dir="auto">
        {turn.content}
      </p>{/if}
  </div>
{/each}

<style>
  div {
    margin-bottom: 0.5rem;
    padding: 0.5rem 0.9rem 0.7rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .user {
    border-color: transparent;
    background: var(--panel);
  }
  p {
    max-width: none;
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
