<script lang="ts">
  import { type Case, isTriage, tagValue } from '../../domain/case';
  import { expectedOf, letterOf } from '../../domain/task';
  import { humanise, tagGroup, tagName, weight } from '../../domain/words';
  import Conversation from '../components/Conversation.svelte';

  let { item }: { item: Case } = $props();
</script>

<div class="sides">
  <div>
    <Conversation turns={item.conversation} />
    <p class="hint">{item.tags.map((tag) => `${humanise(tagGroup(tag))}: ${tagName(tag)}`).join(' · ')}</p>
  </div>
  {#if item.kind === 'rubric'}
    <table>
      <thead><tr><th>An answer</th><th>Criterion</th></tr></thead>
      <tbody>
        {#each item.criteria as criterion, index (index)}
          {const notes = $derived([humanise(tagValue(criterion.tags, 'axis') ?? ''), criterion.guideline])}
          <tr>
            <td class={['weight', { loss: criterion.points < 0 }]}>{weight(criterion.points)}</td>
            <td>
              <div dir="auto" class="text">{criterion.text}</div>
              {#if criterion.critical}<span class="badge danger">Critical</span>{/if}
              {#if isTriage(criterion)}<span class="badge warning">Triage</span>{/if}
              <span class="hint">{notes.filter(Boolean).join(' · ')}</span>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <div>
      {#if item.instruction}<p class="text muted" dir="auto">{item.instruction}</p>{/if}
      {#if item.kind === 'choice'}
        {#each item.options as option, index (index)}<p dir="auto">{letterOf(index)}. {option}</p>{/each}
      {/if}
      {#if expectedOf(item)}
        <span class="hint">Right answer</span>
        <p class="text" dir="auto">{expectedOf(item)}</p>
      {/if}
    </div>
  {/if}
</div>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    align-items: start;
    gap: 0.5rem 2rem;
  }
  .weight {
    white-space: nowrap;
  }
  .loss {
    color: var(--danger);
  }
  .text {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
