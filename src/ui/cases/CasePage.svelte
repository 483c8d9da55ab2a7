<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { asDraft, isNew } from '../../domain/draft';
  import type { Place } from '../../engine/cases/browse';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Markdown from '../components/Markdown.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';
  import CaseBody from './CaseBody.svelte';
  import Editor from './editor/Editor.svelte';

  let { place, key }: { place: Place; key: string } = $props();
  const query = new Query(() => engine.cases.openCase(place, key), { live: false });
  const { version } = $derived(place);
</script>

<Loaded {query}>
  {#snippet children(opened)}
    {const { set, item, editable, previous, next } = $derived(opened)}
    <Page
      title={editable ? (isNew(key) ? 'New case' : 'Edit case') : `Case ${item.id}`}
      tab="Case"
      back={{ href: href(`/cases/${set.id}`, { version }), label: set.name }}
    >
      {#snippet actions()}
        {#each [['Previous case', previous], ['Next case', next]] as [label, to] (label)}
          {#if to}<a class="button" href={href(`/cases/${set.id}/case/${to}`, { version })}>{label}</a>{/if}
        {/each}
      {/snippet}
      {#if editable}
        <Editor {opened} {key} start={asDraft(item)!} />
      {:else}
        <ExampleNotice {set} />
        <CaseBody {item} />
        {#if item.kind === 'rubric' && item.physicianAnswer}
          <details><summary>The physician’s answer</summary><Markdown text={item.physicianAnswer} /></details>
        {/if}
      {/if}
    </Page>
  {/snippet}
</Loaded>
