<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { CaseSet } from '../../domain/case';
  import { graderName } from '../../domain/run';
  import { dateTime } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Empty from '../components/Empty.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { go, href } from '../state/route.svelte';

  let { set, summaries, runIds }: { set: CaseSet; summaries: RunSummary[]; runIds: string[] } = $props();
  let withText = $state(false);
  let frame = $state<HTMLIFrameElement>();
  const action = new Action();
  const plans = new Query(() => engine.report.plansOf(set.id));

  // Writing it again at every stored row would throw the reader back to the top.
  const choice = $derived(
    JSON.stringify({
      ids: runIds,
      withText,
      states: summaries.filter(({ run }) => runIds.includes(run.id)).map(({ run }) => run.state),
    }),
  );
  const report = new Query(
    async () => {
      const asked = choice;
      const { ids, withText } = JSON.parse(asked);
      return { asked, html: ids.length > 0 ? await engine.report.reportOf(ids, { withText }) : undefined };
    },
    { live: false },
  );
  /** Never one made for an earlier choice, which might quote what the user has since left out. */
  const page = $derived(report.value?.asked === choice ? report.value.html : undefined);
  const quoting = $derived(withText ? ' with case text' : '');

  const save = (): Promise<void> =>
    saveFile(new Blob([page!], { type: 'text/html' }), 'locum-report.html', {
      what: `Report${quoting}`,
      setId: set.id,
    });

  async function print(): Promise<void> {
    await engine.privacy.recordExport({ what: `Printed report${quoting}`, setId: set.id });
    frame?.contentWindow?.print();
  }

  function toggle(id: string): void {
    const ids = runIds.includes(id) ? runIds.filter((each) => each !== id) : [...runIds, id];
    // A lone comma is a choice of none, where no parameter would mean the newest.
    go('/report', { set: set.id, runs: ids.join(',') || ',' }, { replace: true });
  }
</script>

{#if summaries.length === 0}
  <Empty title="Nothing to report yet">
    <p>
      A report needs a run on these cases. Fix your pass marks first, so that it can say which model passes.
    </p>
    <div class="row">
      <a class="button primary" href={href('/report/plan', { set: set.id })}>Fix the pass marks</a>
      <a class="button" href={href('/runs/new', { set: set.id })}>Start a run</a>
    </div>
  </Empty>
{:else}
  <div class="columns">
    <div>
      <fieldset>
        <legend>Runs to report</legend>
        <div class="runs">
          {#each summaries as { run } (run.id)}
            <label class="choice">
              <input type="checkbox" checked={runIds.includes(run.id)} onchange={() => toggle(run.id)} />
              <span>
                <bdi>{run.label}</bdi>
                <span class="hint">
                  {[dateTime(run.createdAt), graderName(run)].filter(Boolean).join(' · ')}
                </span>
              </span>
            </label>
          {/each}
        </div>
      </fieldset>
      {#if set.private}
        <label class="choice">
          <input type="checkbox" bind:checked={withText} />
          <span>
            Include the cases’ text
            <span class="hint">
              The appendix then quotes private cases and their answers. The file is not encrypted.
            </span>
          </span>
        </label>
      {/if}
      <div class="row actions">
        <button class="primary" disabled={!page} onclick={() => action.run(save)}>Save the report</button>
        <button disabled={!page} onclick={() => action.run(print)}>Print, or save as PDF</button>
      </div>
      <Failure of={action} />
      <p class="hint">One file that opens in any browser: two pages for the committee, then an appendix.</p>
      {#if plans.value?.length === 0}
        <Notice>
          With no <a href={href('/report/plan', { set: set.id })}>pass marks</a>, the report cannot say
          whether a model is good enough.
        </Notice>
      {/if}
    </div>
    {#if page}
      <iframe bind:this={frame} title="The report" sandbox="allow-same-origin allow-modals" srcdoc={page}
      ></iframe>
    {:else if report.error}
      <div><Failure of={report} /></div>
    {:else}
      <p class="muted" role="status">
        {runIds.length > 0 ? 'Writing the report…' : 'Choose a run to report.'}
      </p>
    {/if}
  </div>
{/if}

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 1rem 2rem;
  }
  @media (min-width: 58rem) {
    .columns {
      grid-template-columns: 17rem minmax(0, 1fr);
    }
  }
  fieldset {
    margin-bottom: 0.5rem;
  }
  .runs {
    max-height: 17rem;
    overflow-y: auto;
  }
  .choice .hint {
    display: block;
    line-height: 1.3;
  }
  .actions {
    margin-block: 0.75rem;
  }
  .actions button {
    flex: 1 0 12rem;
  }
  iframe {
    width: 100%;
    height: max(32rem, 100vh - 6rem);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
