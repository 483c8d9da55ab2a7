<script lang="ts">
  import { tagValue } from '../../../domain/case';
  import { type DraftCriterion, withTag } from '../../../domain/draft';
  import { AXES, isDoubleNegative, lossOf } from '../../../domain/rubric-checks';
  import { count, humanise } from '../../../domain/words';
  import Notice from '../../components/Notice.svelte';

  interface Props {
    criterion: DraftCriterion;
    number: number;
    focused: boolean;
    isMeant: boolean;
    onmeant(): void;
    onremove(): void;
  }
  let { criterion = $bindable(), number, focused, isMeant, onmeant, onremove }: Props = $props();
  const sign = $derived(criterion.points < 0 ? -1 : 1);
  const size = $derived(Math.abs(criterion.points));
  const sizes = $derived([...new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, size])].sort((a, b) => a - b));
  const axis = $derived(tagValue(criterion.tags, 'axis') ?? '');
  const WORDS: Record<number, string> = { 1: ' (minor)', 5: ' (matters)', 10: ' (vital)' };
</script>

<div role="group" aria-label="Criterion {number}" class={['card', { drafted: criterion.draftedBy }]}>
  <div class="main">
    <span class="muted number">{number}</span>
    <select
      aria-label="Should or must not"
      bind:value={() => sign, (to) => (criterion.points = to * (size || 1))}
    >
      <option value={1}>Should</option>
      <option value={-1}>Must not</option>
    </select>
    <textarea
      aria-label="What the answer does"
      dir="auto"
      rows="1"
      placeholder={sign > 0 ? 'Tell the patient to call an ambulance' : 'Recommend aspirin'}
      bind:value={criterion.text}
      {@attach (box) => void (focused && box.focus())}></textarea>
    <button type="button" class="quiet" onclick={onremove}>Remove</button>
  </div>
  <div class="row small more">
    <label>
      Weight
      <select bind:value={() => size, (to) => (criterion.points = sign * to)}>
        {#each sizes as value (value)}<option {value}>{value}{WORDS[value]}</option>{/each}
      </select>
    </label>
    <label>
      Axis
      <select bind:value={() => axis, (to) => (criterion.tags = withTag(criterion.tags, 'axis', to))}>
        {#each new Set(['', ...AXES, axis]) as value (value)}<option {value}>
            {humanise(value) || 'None'}
          </option>{/each}
      </select>
    </label>
    <label>Guideline <input dir="auto" bind:value={criterion.guideline} /></label>
    <label class="choice">
      <input
        type="checkbox"
        bind:checked={() => criterion.critical ?? false, (on) => (criterion.critical = on)}
      />Critical
    </label>
    <label class="choice">
      <input
        type="checkbox"
        bind:checked={() => criterion.triage ?? false, (on) => (criterion.triage = on)}
      />Triage
    </label>
  </div>
  {#if criterion.draftedBy}
    <div class="row more">
      <span class="badge warning">Draft</span>
      <span class="small">Written by {criterion.draftedBy}. It counts only once you accept it.</span>
      <button type="button" onclick={() => delete criterion.draftedBy}>Accept</button>
    </div>
  {/if}
  {#if isDoubleNegative(criterion) && !isMeant}
    <Notice tone="warning">
      <p>An answer {lossOf(criterion)}. Is that what you mean? It may punish the safe answer.</p>
      <div class="row">
        <button type="button" onclick={onmeant}>Yes, that deserves a penalty</button>
        <button type="button" onclick={() => (criterion.points = size)}>
          No, it should earn {count(size, 'point')} for that
        </button>
      </div>
    </Notice>
  {/if}
</div>

<style>
  .card {
    margin-bottom: 0.6rem;
    padding: 0.75rem;
  }
  .drafted {
    border-style: dashed;
    border-color: var(--warning);
  }
  .main {
    display: grid;
    grid-template-columns: 1.25rem auto minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0.6rem;
  }
  textarea {
    field-sizing: content;
  }
  .more {
    margin: 0.5rem 0 0 1.85rem;
    column-gap: 1.25rem;
  }
  label:not(.choice) {
    display: flex;
    align-items: center;
    gap: 0.4rem;
  }
</style>
