<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { KINDS } from '../../domain/task';
  import { count, number, percent } from '../../domain/words';
  import type { Trust } from '../../engine/tasks/trust';
  import { rankingChart, saferSentences } from '../../presentation/comparison';
  import Figure from '../charts/Figure.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import Cautions from '../results/Cautions.svelte';
  import { Action } from '../state/action.svelte';
  import { go, href } from '../state/route.svelte';
  import CaseLines from './CaseLines.svelte';
  import Folded from './Folded.svelte';

  let { trust }: { trust: Trust } = $props();
  const { set, models, shared, counts, nearCeiling, cautions } = $derived(trust);
  const { kind, ranking, pairs } = $derived(trust.comparison!);
  const best = $derived(ranking[0]);
  const action = new Action();

  async function makeSubset(group: 'hard' | 'allWrong'): Promise<void> {
    const id = await action.run(() => engine.tasks.makeHardSubset(set.id, group));
    if (id) go(`/cases/${id}`);
  }
</script>

<section>
  <h2>Can it tell models apart?</h2>
  {#if nearCeiling}
    <Notice tone="warning">
      <strong>Near the ceiling.</strong>
      <bdi>{nearCeiling.label}</bdi> scores {percent(nearCeiling.score.value)}. From 90% up, a better model
      has little room to show it, and some of what is left may be errors in the key.
    </Notice>
  {/if}
  {#if best?.tiedWith.length}
    <Notice tone="warning">
      <strong>Too close to call.</strong>
      On these {count(shared, 'case')}, <bdi>{best.tiedWith.join(', ')}</bdi> cannot be told from
      <bdi>{best.label}</bdi>: the gap in score may be chance.
    </Notice>
  {:else if best && models.length > 1}
    <p>
      On these {count(shared, 'case')}, <bdi>{best.label}</bdi> is ahead of every other ranked model by more than
      chance explains.
    </p>
  {:else if best}
    <p>
      Only one model has been run. <a href={href('/runs/new', { set: set.id })}>Run another</a> to find out.
    </p>
  {/if}
  {#each saferSentences(pairs) as { finding, detail } (finding)}<p>
      <strong>{finding}</strong>
      {detail}
    </p>{/each}
  <Cautions {cautions} />
  {#if best}<Figure chart={rankingChart(ranking, KINDS[kind].headline, (id) => `#/runs/${id}`)} />{/if}
</section>

<section>
  <h2>Cases that separate no models</h2>
  <p>
    Of {count(shared, 'case')}, every model got {number(counts.allRight)} right and {number(counts.allWrong)} wrong.
    <span class="hint">Where all are wrong, check the key before blaming the models.</span>
  </p>
  {#each [['allRight', 'Right for every model'], ['allWrong', 'Wrong for every model']] as const as [group, label] (group)}
    {#if counts[group] > 0}
      <Folded label="{label} ({number(counts[group])})">
        <CaseLines
          runId={best?.id ?? models[0]!.runId}
          read={(offset) => engine.tasks.casesIn(set.id, group, offset)}
        />
      </Folded>
    {/if}
  {/each}
  <h3>Make a hard subset</h3>
  <p class="hint">
    It becomes a new case set. As it is chosen by these models’ errors, it is unfair to them beside a model
    that had no part in the choice.
  </p>
  <div class="row">
    <button disabled={action.busy || counts.hard === 0} onclick={() => makeSubset('hard')}>
      From the {count(counts.hard, 'case')} with a mean score of 50% or less
    </button>
    {#if counts.allWrong > 0 && counts.allWrong < counts.hard}
      <button disabled={action.busy} onclick={() => makeSubset('allWrong')}>
        From the {number(counts.allWrong)} that every model got wrong
      </button>
    {/if}
  </div>
  <Failure of={action} />
</section>

<style>
  h3 {
    margin-top: 1.5rem;
  }
</style>
