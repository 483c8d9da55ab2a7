<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../bridge/engine';
  import type { CaseSetVersion } from '../../domain/case';
  import type { PromptStyle } from '../../domain/task';
  import { count } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import Prompt from './Prompt.svelte';

  const STYLES: [PromptStyle['style'], string][] = [
    ['direct', 'Direct: the answer alone'],
    ['reasoned', 'Reasoned: step by step, then the answer'],
    ['few-shot', 'Few-shot: solved examples first'],
  ];

  let { version, prompt = $bindable() }: { version: CaseSetVersion; prompt?: PromptStyle } = $props();
  const versionId = untrack(() => version.id);
  const query = new Query(() => engine.tasks.promptChoices(versionId), { live: false });
  const action = new Action();
  const style = $derived(prompt?.style ?? 'direct');

  // Wording and examples belong to one case set, and must not follow the user to another.
  $effect(() => () => (prompt = undefined));

  async function teachFrom(setId: string | undefined, template?: string): Promise<void> {
    const examples = setId ? await action.run(() => engine.tasks.drawExamples(versionId, setId)) : undefined;
    prompt =
      setId && !examples
        ? { ...prompt, style }
        : { style: 'few-shot', template, examples, examplesFrom: setId };
  }

  function choose(chosen: PromptStyle['style']): void {
    const { hasFileExamples, sources } = query.value!;
    action.error = undefined;
    if (chosen === 'few-shot') void teachFrom(hasFileExamples ? undefined : sources[0]!.id);
    else prompt = { style: chosen };
  }
</script>

<fieldset>
  <legend>Prompt</legend>
  <Loaded {query}>
    {#snippet children({ templates, hasFileExamples, sources })}
      {#key action.error}
        <div class="styles">
          {#each STYLES as [value, label] (value)}
            <label class="choice">
              <input
                type="radio"
                name="prompt-style"
                checked={style === value}
                onchange={() => choose(value)}
              />
              {label}
            </label>
          {/each}
        </div>
      {/key}
      <Failure of={action} />
      {#if style === 'few-shot'}
        {const heldOut = $derived(prompt?.examplesFrom === sources[0]!.id ? prompt.examples?.length : 0)}
        <Field
          label="Examples from"
          hint={heldOut
            ? `${count(heldOut, 'case')} of this set will serve as examples, and will not be scored.`
            : 'No example is among the cases being scored.'}
        >
          <select
            value={prompt?.examplesFrom ?? ''}
            onchange={({ currentTarget }) => teachFrom(currentTarget.value || undefined, prompt?.template)}
          >
            {#if hasFileExamples}<option value="">The file’s own examples</option>{/if}
            {#each sources as { id, name }, index (id)}
              <option value={id}>{index === 0 ? 'Cases set aside from this set' : name}</option>
            {/each}
          </select>
        </Field>
      {/if}
      <p class="hint">The first case will be sent as:</p>
      <Prompt
        label="The first case as it will be sent"
        read={() => engine.tasks.previewPrompt(versionId, $state.snapshot(prompt))}
      />
      <details>
        <summary>Edit the wording</summary>
        <Field
          label="Wording"
          hint="Each case fills in the words in braces. None of them holds its right answer."
        >
          <textarea
            rows="8"
            dir="auto"
            value={prompt?.template ?? templates[style]}
            oninput={({ currentTarget }) => (prompt = { ...prompt, style, template: currentTarget.value })}
          ></textarea>
        </Field>
        {#if prompt?.template !== undefined}
          <button type="button" onclick={() => (prompt = { ...prompt, style, template: undefined })}>
            Restore Locum’s wording
          </button>
        {/if}
      </details>
    {/snippet}
  </Loaded>
</fieldset>

<style>
  .styles {
    display: grid;
    margin-bottom: 0.75rem;
  }
</style>
