<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { latestVersion } from '../../../domain/case';
  import { count, number } from '../../../domain/words';
  import type { AnswersPreview } from '../../../engine/cases/answers';
  import type { Overview } from '../../../engine/cases/browse';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import { Action } from '../../state/action.svelte';
  import { go } from '../../state/route.svelte';
  import Bring from '../Bring.svelte';
  import Download from '../Download.svelte';
  import Problems from '../Problems.svelte';

  let { overview }: { overview: Overview } = $props();
  const { set, physicianAnswers } = $derived(overview);
  const version = $derived(latestVersion(set));
  let read = $state<AnswersPreview & { file: File }>();
  const action = new Action();
  const physicians = new Action();

  async function preview([file]: File[]): Promise<void> {
    read = await action.run(async () => ({
      file: file!,
      ...(await engine.cases.previewAnswers(set.id, file!)),
    }));
  }

  /** Answers that need a grader go on to get one. Others are scored already. */
  async function onward(ids: string[]): Promise<void> {
    const needsGrader =
      (version.kinds.rubric || version.kinds.jury) && (await engine.models.list()).length > 0;
    if (needsGrader) go('/runs/new', { set: set.id, answers: ids.join(',') });
    else go(`/runs/${ids[0]}`);
  }

  const add = ({ file, runs }: NonNullable<typeof read>) =>
    action.run(async () =>
      onward(
        await engine.cases.addAnswers(
          set.id,
          file,
          runs.map(({ label }) => label),
        ),
      ),
    );
</script>

<p>
  Test a chatbot that has no API, or set today’s nurse replies as the baseline. Imported answers are graded
  and compared like any model’s.
</p>

<section>
  <h2>1. Send out the questions</h2>
  <p>
    The sheet holds each case’s id and conversation, and an empty column for the answer. The rubrics stay
    here.
    {#if set.private}These cases are private, and the file is not encrypted: check who may see them.{/if}
  </p>
  <div class="row">
    {#each [['xlsx', 'Download for Excel'], ['csv', 'Download as CSV']] as const as [format, label] (format)}
      <Download
        {label}
        name="questions.{format}"
        about={{ what: 'Questions sheet', setId: set.id, cases: version.count }}
        make={() => engine.cases.exportQuestions(set.id, format)}
      />
    {/each}
  </div>
</section>

<section>
  <h2>2. Bring back the answers</h2>
  {#if !read?.runs.length}
    <Bring
      label="Drop the filled-in sheet here, or choose it"
      hint="It needs the columns case and answer. A model column tells several sources apart."
      onfiles={preview}
    />
  {/if}
  {#if read}
    <Problems problems={read.problems} unit={read.unit} />
    {#each read.runs as run, index (index)}
      <Field
        label="Who gave these answers"
        hint="{number(run.answered)} of {count(version.count, 'case')} answered."
      >
        <input dir="auto" bind:value={run.label} />
      </Field>
    {/each}
    {#if read.runs.length > 0}
      <div class="row">
        <button type="button" class="primary" disabled={action.busy} onclick={() => add(read!)}>
          Import the answers
        </button>
        <button type="button" onclick={() => (read = undefined)}>Choose another file</button>
      </div>
    {/if}
  {/if}
  <Failure of={action} />
</section>

{#if physicianAnswers > 0}
  <section>
    <h2>Physicians’ answers</h2>
    <p>
      The file gave a physician’s answer to {count(physicianAnswers, 'case')}. They can be graded in the same
      way.
    </p>
    <button
      type="button"
      disabled={physicians.busy}
      onclick={() => physicians.run(async () => onward(await engine.cases.addPhysicianAnswers(set.id)))}
    >
      Grade the physicians’ answers
    </button>
    <Failure of={physicians} />
  </section>
{/if}

<style>
  section {
    margin-block: 1.5rem;
  }
</style>
