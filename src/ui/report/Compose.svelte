<script lang="ts">
  import type { CaseSet } from '../../domain/case';
  import { graderName } from '../../domain/run';
  import { dateTime } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Empty from '../components/Empty.svelte';
  import { go, href } from '../state/route.svelte';
  import PassMarks from './PassMarks.svelte';

  let { set, summaries, runIds }: { set: CaseSet; summaries: RunSummary[]; runIds: string[] } = $props();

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
  <fieldset>
    <legend>Runs to report</legend>
    {#each summaries as { run } (run.id)}
      <label class="choice">
        <input
          type="checkbox"
          value={run.id}
          checked={runIds.includes(run.id)}
          onchange={() => toggle(run.id)}
        />
        <span>
          <bdi>{run.label}</bdi>
          <span class="hint">{[dateTime(run.createdAt), graderName(run)].filter(Boolean).join(' · ')}</span>
        </span>
      </label>
    {/each}
  </fieldset>
  <PassMarks ids={runIds} />
{/if}
