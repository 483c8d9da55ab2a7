<script lang="ts">
  import { ENCODINGS } from '../../../domain/mapping';
  import { KINDS } from '../../../domain/task';
  import { count } from '../../../domain/words';
  import type { Preview } from '../../../engine/cases/import';
  import type { Choices } from '../../../formats';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import CaseBody from '../CaseBody.svelte';
  import Problems from '../Problems.svelte';
  import Columns from './Columns.svelte';
  import Doubts from './Doubts.svelte';
  import type { ImportedFile } from './importing.svelte';

  interface Props {
    file: ImportedFile;
    preview: Preview;
    named: boolean;
    onchoice(): void;
    onagain(): void;
  }
  let { file, preview, named, onchoice, onagain }: Props = $props();

  function choose(choices: Choices): void {
    Object.assign(file.choices, choices);
    onchoice();
  }

  /** Another sheet has other columns. */
  const askAgain = () => choose({ replies: {}, ...(file.choices.replies?.sheet && { mapping: undefined }) });

  const faultyPlaces = $derived(
    new Set(preview.problems.flatMap(({ level, at }) => (level === 'error' && at) || [])).size,
  );
  const facts = $derived([
    preview.format,
    preview.count > 0 && count(preview.count, 'case'),
    preview.criteria > 0 && count(preview.criteria, 'criterion', 'criteria'),
    ...preview.kinds.filter((kind) => kind !== 'rubric').map((kind) => KINDS[kind].name),
    ...preview.runs.map(({ label, answers }) => `${count(answers, 'answer')} by ${label}`),
    preview.benchmark && 'the publisher’s own file, so it is public',
  ]);
</script>

<div class="card">
  <h2 dir="auto">{preview.name}</h2>
  <p class="muted">{facts.filter(Boolean).join(' · ')}</p>

  <div class="row settings">
    {#if named && preview.count > 0}
      <Field label="Name of the case set">
        <input
          dir="auto"
          size="32"
          bind:value={() => file.name ?? preview.title, (name) => Object.assign(file, { name })}
        />
      </Field>
    {/if}
    {#if preview.sheet && preview.sheets}
      <Field label="Sheet">
        <select
          value={preview.sheet}
          onchange={({ currentTarget }) =>
            choose({ sheet: currentTarget.value, mapping: undefined, replies: {} })}
        >
          {#each preview.sheets as sheet (sheet)}<option>{sheet}</option>{/each}
        </select>
      </Field>
    {/if}
    {#if preview.encoding}
      <Field label="Text encoding">
        <select
          value={preview.encoding}
          onchange={({ currentTarget }) => choose({ encoding: currentTarget.value, mapping: undefined })}
        >
          {#each Object.entries(ENCODINGS) as [value, label] (value)}<option {value}>{label}</option>{/each}
        </select>
      </Field>
    {/if}
  </div>

  {#each preview.questions ?? [] as { id, text, options } (id)}
    <Notice>
      <p>{text}</p>
      <div class="row">
        {#each options as { value, label } (value)}
          <button type="button" onclick={() => choose({ replies: { ...file.choices.replies, [id]: value } })}>
            {label}
          </button>
        {/each}
      </div>
    </Notice>
  {/each}

  {#if Object.keys(file.choices.replies ?? {}).length > 0}
    <p><button type="button" onclick={askAgain}>Change my replies</button></p>
  {/if}

  {#if preview.table}<Columns {...preview.table} onmapping={(mapping) => choose({ mapping })} />{/if}
  <Problems problems={preview.problems} unit={preview.unit}>
    {#if faultyPlaces > 0}
      <div class="row again">
        <span>
          Correct {faultyPlaces > 1 ? `these ${preview.unit}s` : `that ${preview.unit}`} in your file, and save
          it.
        </span>
        <button type="button" onclick={onagain}>Choose the file again</button>
      </div>
    {/if}
  </Problems>
  {#if preview.doubts.length > 0}<Doubts doubts={preview.doubts} {file} />{/if}

  {#if preview.first.length > 0}
    <details open={preview.table && preview.table.from !== 'headers'}>
      <summary>See how the first cases were read</summary>
      {#each preview.first as item, index (index)}
        <h3>Case <bdi>{item.id}</bdi></h3>
        <CaseBody {item} />
      {/each}
    </details>
  {:else if preview.problems.length === 0 && !preview.questions}
    <p>This file has no cases of its own. It goes with the benchmark’s other file.</p>
  {/if}
</div>

<style>
  .card {
    margin-bottom: 1rem;
  }
  .settings {
    column-gap: 1.5rem;
  }
  .again {
    margin-top: 0.5rem;
  }
  h3 {
    margin-top: 1rem;
  }
</style>
