<script lang="ts">
  import Field from '../components/Field.svelte';
  import type { ModelForm } from './form.svelte';
  import Options from './Options.svelte';

  let { form }: { form: ModelForm } = $props();
  const { settings, preset } = $derived(form);
</script>

<details>
  <summary>Settings</summary>
  <p class="hint">Leave a setting empty to use the model’s own.</p>
  <Field
    label="System prompt"
    hint="The instructions that the chatbot will have in service. They go before every case."
  >
    <textarea rows="4" dir="auto" bind:value={settings.systemPrompt}></textarea>
  </Field>
  <Field
    label="Temperature"
    hint="0 gives much the same answer each time, which suits a grader. Some models ignore it."
  >
    <input type="number" min="0" max="2" step="any" bind:value={settings.temperature} />
  </Field>
  <Field
    label="Reply limit"
    hint="In tokens, each about three quarters of a word. Reasoning counts towards it."
  >
    <input type="number" min="1" bind:value={settings.maxTokens} />
  </Field>
  {#if !preset || preset.provider === 'ollama'}
    <Field
      label="Context"
      hint="The most tokens that a case and its reply may take. Empty sizes it to the cases."
    >
      <input type="number" min="256" bind:value={settings.contextTokens} />
    </Field>
  {/if}
  {#if preset?.group !== 'vendor'}
    <Field
      label="Reasoning effort"
      hint="For models that think before they answer. Their thinking is never graded."
    >
      <select bind:value={settings.reasoning}>
        <option value={undefined}>The model’s own</option>
        <option value="off">Off</option>
        <option value="low">Low</option>
        <option value="medium">Medium</option>
        <option value="high">High</option>
      </select>
    </Field>
  {/if}
  <Options {form} fields={preset?.fields?.filter(({ essential }) => !essential)} />
</details>
