<script lang="ts">
  import { onDestroy, tick } from 'svelte';
  import { engine } from '../../../bridge/engine';
  import { count } from '../../../domain/words';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import Page from '../../components/Page.svelte';
  import { Action } from '../../state/action.svelte';
  import { go, href } from '../../state/route.svelte';
  import { take } from '../handover';
  import BringCases from './BringCases.svelte';
  import FilePreview from './FilePreview.svelte';
  import { DOUBTS_SHOWN, Importing } from './importing.svelte';

  let { into }: { into?: string } = $props();
  const importing = new Importing();
  const saving = new Action();
  const dropped = take('files');
  if (dropped) void importing.start(dropped);
  onDestroy(() => void engine.cases.forgetPreview());

  const back = $derived(href(into ? `/cases/${into}` : '/cases'));
  const several = $derived(importing.withCases.length > 1);

  let chooser = $state<HTMLElement>();

  async function showQuestion(): Promise<void> {
    const file = importing.files.find(({ firstUnsettled }) => firstUnsettled >= 0)!;
    file.doubtsFrom = file.firstUnsettled - (file.firstUnsettled % DOUBTS_SHOWN);
    await tick();
    const choice = document.querySelector<HTMLElement>('[data-unsettled] input');
    choice?.scrollIntoView({ block: 'center' });
    choice?.focus();
  }

  async function save(): Promise<void> {
    await saving.run(async () => onward(await engine.cases.importPreviewed(importing.decisions(into))));
  }

  /** A file that came with answers leads to their results or, if it is there to test a grader, to that test. */
  async function onward([set, ...more]: string[]): Promise<void> {
    const replace = { replace: true };
    if (more.length > 0) return go('/cases', {}, replace);
    const runs = into ? [] : (await engine.runs.list(set)).map(({ run }) => run.id);
    const first = importing.withCases[0]!.preview!.first[0]!;
    if (runs.length === 0) go(`/cases/${set}`, {}, replace);
    else if (first.kind === 'rubric' && first.judged) go('/runs/new', { set, answers: runs[0] }, replace);
    else go('/runs', { set }, replace);
  }
</script>

<Page
  title={into ? 'Import a new version' : 'Import cases'}
  lead={into &&
    'The file’s cases replace those of the current version. Earlier versions and their runs stay as they are.'}
  back={{ href: back, label: into ? 'Case set' : 'Cases' }}
>
  <Failure of={importing.reading} />
  {#each importing.files as file (file)}
    {#if file.preview}
      <FilePreview
        {file}
        preview={file.preview}
        named={!into}
        onchoice={() => importing.read()}
        onagain={() => chooser?.querySelector('input')?.click()}
      />
    {/if}
  {/each}
  <p class="muted" role="status">{importing.reading.busy ? 'Reading…' : ''}</p>

  {#if importing.isReadable}
    {#if !into && several}
      <label class="choice">
        <input type="checkbox" bind:checked={importing.combine} />Make one case set of these files
      </label>
      {#if importing.combine}
        <Field label="Name of the combined set">
          <input dir="auto" bind:value={importing.combinedName} />
        </Field>
      {/if}
    {/if}
    {#if !into && importing.withCases.some(({ preview }) => !preview?.benchmark)}
      <label class="choice">
        <input type="checkbox" bind:checked={importing.isPublic} />
        <span>
          These cases are public
          <br /><span class="hint">
            Only for published cases, with nothing about your patients. Private cases are encrypted, and go
            only where you approve.
          </span>
        </span>
      </label>
    {/if}
    <Failure of={saving} />
    <div class="row go">
      <button
        type="button"
        class="primary"
        disabled={saving.busy || importing.reading.busy || importing.unsettled > 0}
        onclick={save}
      >
        {saving.busy ? 'Importing…' : `Import ${count(importing.count, 'case')}`}
      </button>
      <a class="button" href={back}>Cancel</a>
      {#if importing.unsettled > 0}
        <button type="button" class="quiet" onclick={showQuestion}>
          First answer {count(importing.unsettled, 'question')}
        </button>
      {/if}
    </div>
  {:else if !importing.reading.busy}
    <div bind:this={chooser}><BringCases onfiles={(files) => importing.start(files)} /></div>
  {/if}
</Page>

<style>
  .go {
    position: sticky;
    bottom: 0;
    padding-block: 0.75rem;
    background: var(--paper);
  }
</style>
