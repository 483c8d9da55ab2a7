<script lang="ts">
  import { HARMS } from '../../domain/analysis/safety';
  import { MARKED_HARMS } from '../../domain/plan/plan';
  import { nameOf, type Row, unitOf } from './draft';

  let { row = $bindable(), onremove }: { row: Row; onremove(): void } = $props();
  const { measure } = $derived(row.subject);
  const name = $derived(nameOf(row.subject));
  const unit = $derived(unitOf(row));
  const RANGES = {
    cases: { min: 0, step: 1 },
    '%': { min: 0.001, max: 99.999, step: 'any' },
    F1: { min: 0.01, max: 0.999, step: 'any' },
  };
  const explains = $derived.by(() => {
    if (measure === 'score') return '';
    if (measure !== 'grader-agreement') return HARMS[MARKED_HARMS[measure]].explains;
    return 'How well the grader matches your clinicians, as macro F1: 0.5 is chance, 1 perfect.';
  });
</script>

<div class="mark" role="group" aria-label={name}>
  <div>
    <span class="name" dir="auto">{name}</span>
    {#if explains}<span class="hint">{explains}</span>{/if}
  </div>
  {#if row.rule === 'atLeast'}
    <span>at least</span>
  {:else}
    <select
      aria-label="Count or rate"
      bind:value={row.rule}
      onchange={() => (row.figure = row.rule === 'atMost' ? 0 : null)}
    >
      <option value="atMost">seen in at most</option>
      <option value="under">a true rate under</option>
    </select>
  {/if}
  <input type="number" aria-label="{name}, {unit}" required {...RANGES[unit]} bind:value={row.figure} />
  <span>{unit}</span>
  <button type="button" class="quiet" aria-label="Remove {name}" onclick={onremove}>Remove</button>
</div>

<style>
  .mark {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 5rem 2.75rem auto;
    align-items: center;
    gap: 0.5rem;
    padding-block: 0.5rem;
    border-top: 1px solid var(--line);
  }
  .name {
    display: block;
  }
  .hint {
    display: block;
    line-height: 1.3;
  }
</style>
