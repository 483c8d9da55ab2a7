<script lang="ts">
  import { lossOf } from '../../../domain/rubric-checks';
  import { count } from '../../../domain/words';
  import type { Preview } from '../../../engine/cases/import';
  import Notice from '../../components/Notice.svelte';
  import Pager from '../../components/Pager.svelte';
  import { DOUBTS_SHOWN, type ImportedFile } from './importing.svelte';

  let { doubts, file }: { doubts: Preview['doubts']; file: ImportedFile } = $props();
  const id = $props.id();
  const offset = $derived(file.doubtsFrom);

  const say = (index: number, word: ImportedFile['signs'][number]) => (file.signs[index] = word);
</script>

<Notice tone="warning">
  <p>
    <strong>Is this what you mean?</strong> Negative points are lost when a criterion is <em>true</em> of the answer.
    With a “not” in it, that can punish the safe answer.
  </p>
  {#each [...doubts.entries()].slice(offset, offset + DOUBTS_SHOWN) as [index, doubt] (index)}
    <fieldset data-unsettled={file.signs[index] ? undefined : ''}>
      <legend>In case <bdi>{doubt.caseId}</bdi>, an answer {lossOf(doubt)}</legend>
      <div class="row">
        {#each [['meant', 'Yes, that deserves a penalty'], ['reversed', `No, it should earn ${count(-doubt.points, 'point')} for that`]] as const as [word, label] (word)}
          <label class="choice">
            <input
              type="radio"
              name="{id}-{index}"
              checked={file.signs[index] === word}
              onchange={() => say(index, word)}
            />
            {label}
          </label>
        {/each}
      </div>
    </fieldset>
  {/each}
  {#if doubts.length > 1}
    <button
      type="button"
      onclick={() => doubts.forEach((_, index) => say(index, file.signs[index] ?? 'meant'))}
    >
      Keep the rest as they are
    </button>
  {/if}
  <Pager
    {offset}
    size={DOUBTS_SHOWN}
    total={doubts.length}
    onmove={(to) => Object.assign(file, { doubtsFrom: to })}
  />
</Notice>

<style>
  fieldset {
    margin-bottom: 0.5rem;
  }
  legend {
    margin: 0;
    font-weight: 500;
  }
  .row {
    column-gap: 2rem;
  }
</style>
