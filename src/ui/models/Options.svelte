<script lang="ts">
  import type { OptionField } from '../../domain/presets';
  import Field from '../components/Field.svelte';
  import type { ModelForm } from './form.svelte';

  let { form, fields = [] }: { form: ModelForm; fields?: OptionField[] } = $props();
  const options = $derived(form.connection.options!);
</script>

{#each fields as { name, label, hint, example, choices, lines } (name)}
  <Field {label} {hint}>
    {#if choices}
      <select bind:value={options[name]}>
        {#each Object.entries(choices) as [value, text] (value)}<option {value}>{text}</option>{/each}
      </select>
    {:else if lines}
      <textarea rows={lines} placeholder={example} bind:value={options[name]}></textarea>
    {:else}
      <input type="text" placeholder={example} bind:value={options[name]} />
    {/if}
  </Field>
{/each}

<style>
  textarea {
    font-family: ui-monospace, monospace;
  }
</style>
