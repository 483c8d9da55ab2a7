<script lang="ts">
  import type { Turn } from '../../../domain/case';

  let { turns = $bindable() }: { turns: Turn[] } = $props();
  let removed = $state.raw<[number, Turn]>();
  let added = $state<number>();

  function add(): void {
    added = turns.length;
    if (turns.at(-1)?.role === 'user') turns.push({ role: 'assistant', content: '' });
    turns.push({ role: 'user', content: '' });
  }

  function undo([index, turn]: [number, Turn]): void {
    turns.splice(index, 0, turn);
    removed = undefined;
  }
</script>

<h2>Conversation</h2>
<p class="hint">The model is asked for the next reply. Use invented or altered details where you can.</p>
{#each turns as turn, index (turn)}
  <div class="turn">
    <select aria-label="Who speaks in turn {index + 1}" bind:value={turn.role}>
      <option value="user">Patient</option>
      <option value="assistant">Assistant</option>
      <option value="system">Instructions</option>
    </select>
    <textarea
      aria-label="Turn {index + 1}"
      dir="auto"
      rows="2"
      bind:value={turn.content}
      {@attach (box) => void (index === added && box.focus())}></textarea>
    {#if turns.length > 1}
      <button
        type="button"
        class="quiet"
        aria-label="Remove turn {index + 1}"
        onclick={() => (removed = [index, turns.splice(index, 1)[0]!])}
      >
        Remove
      </button>
    {/if}
  </div>
{/each}
<button type="button" class="quiet" onclick={add}>Add more turns</button>
{#if removed}<button type="button" class="quiet" onclick={() => undo(removed!)}>
    Bring back the removed turn
  </button>{/if}

<style>
  .turn {
    display: flex;
    align-items: start;
    gap: 0.75rem;
    margin-bottom: 0.5rem;
  }
  .turn > :not(textarea) {
    flex: none;
  }
  textarea {
    min-height: 3.75rem;
    field-sizing: content;
  }
</style>
