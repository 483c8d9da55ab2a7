<script lang="ts">
  import type { Sheet } from '../../domain/review/review';
  import Conversation from '../components/Conversation.svelte';
  import Markdown from '../components/Markdown.svelte';

  let { sheet }: { sheet: Sheet } = $props();
</script>

<Conversation turns={sheet.conversation} />
<div class="answers">
  {#each sheet.answers as text, n (n)}
    {const title = $derived(sheet.answers.length > 1 ? `Answer ${n + 1}` : 'Answer')}
    <article class="card" aria-label={title}>
      <h2>{title}</h2>
      {#if text.trim()}<Markdown {text} />{:else}<p class="muted">The user was given no answer.</p>{/if}
    </article>
  {/each}
</div>

<style>
  .answers {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 17rem), 1fr));
    gap: 0.75rem;
  }
  article {
    min-width: 0;
    padding: 0.75rem 1rem;
  }
  h2 {
    font-size: 1rem;
  }
</style>
