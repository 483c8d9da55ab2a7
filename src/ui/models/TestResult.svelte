<script lang="ts">
  import { adjustmentNotes } from '../../domain/adjustments';
  import type { ModelSettings } from '../../domain/model';
  import type { Tested } from '../../engine/models/edit';
  import Notice from '../components/Notice.svelte';
  import { roughly } from './words';

  let { result, settings }: { result: Tested['result']; settings: ModelSettings } = $props();
</script>

{#if 'fault' in result}
  <Notice tone="danger">{result.fault}</Notice>
{:else}
  {const { text, finish, version } = $derived(result.reply)}
  <Notice tone={text.trim() ? 'good' : 'warning'}>
    <p>
      {#if text.trim()}
        <b>It works.</b> The model replied in {roughly(result.seconds)} s: “<bdi>
          {text.trim().slice(0, 120)}
        </bdi>”
      {:else if finish === 'cut-off'}
        <b>It is connected,</b> but ran out of tokens before it wrote anything. Under Settings, raise its reply
        limit or lower its reasoning effort.
      {:else}
        <b>It is connected,</b> but {finish === 'refused'
          ? 'the test was refused or filtered'
          : 'its reply was empty'}.
      {/if}
    </p>
    {#each adjustmentNotes({ label: 'This model', settings, adjusted: result.reply }) as note (note)}
      <p>{note}</p>
    {/each}
    {#if version}<p class="hint">Version: {version}</p>{/if}
  </Notice>
{/if}
