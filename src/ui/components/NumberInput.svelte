<script lang="ts">
  import { untrack } from 'svelte';
  import { numberTyped } from '../../domain/words';

  /** Null is an empty field. What is no number is NaN, where the browser's own field would call it empty. */
  let { value = $bindable(), placeholder }: { value: number | null; placeholder?: string } = $props();
  let text = $state('');

  $effect(() => {
    if (!Object.is(value, numberTyped(untrack(() => text)))) text = String(value ?? '');
  });
</script>

<input
  inputmode="decimal"
  {placeholder}
  aria-invalid={Number.isNaN(value)}
  bind:value={() => text, (typed) => (value = numberTyped((text = typed)))}
/>

<style>
  input {
    width: 9rem;
  }
  input[aria-invalid='true'] {
    outline: 2px solid var(--danger);
  }
</style>
