<script lang="ts">
  import { SHORTEST_PASSPHRASE } from '../../domain/privacy';
  import Field from '../components/Field.svelte';

  /** `value` is empty until both fields agree on a passphrase that is long enough. */
  let { value = $bindable(), label = 'Passphrase' }: { value: string; label?: string } = $props();
  let first = $state('');
  let second = $state('');

  const isShort = $derived(first.trim().length < SHORTEST_PASSPHRASE);
  const problem = $derived.by(() => {
    if (second && isShort) return `That is under ${SHORTEST_PASSPHRASE} characters.`;
    return first.startsWith(second) ? '' : 'The two do not match.';
  });
  $effect(() => {
    value = first === second && !isShort ? first : '';
  });
</script>

<Field
  {label}
  hint="At least {SHORTEST_PASSPHRASE} characters. Four unrelated words are strong and easy to recall."
>
  <input type="password" autocomplete="new-password" bind:value={first} />
</Field>
<Field label="Type it again"><input type="password" autocomplete="new-password" bind:value={second} /></Field>
<p class="small" role="status">{problem}</p>

<style>
  p {
    min-height: 1.5em;
    margin-block: -0.75rem 0.25rem;
    color: var(--danger);
  }
</style>
