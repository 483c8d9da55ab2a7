<script lang="ts">
  import { type Caution, cautionsOn } from '../../domain/caution';
  import type { Figures } from '../../domain/figures';
  import type { RunHeader } from '../../domain/run';
  import { count } from '../../domain/words';
  import { cautionText } from '../../presentation/cautions';
  import Notice from '../components/Notice.svelte';
  import Cautions from '../results/Cautions.svelte';
  import { casesHref } from './filter';
  import Retry from './Retry.svelte';

  let { run, figures, cautions }: { run: RunHeader; figures: Figures; cautions: Caution[] } = $props();
  const unscored = $derived(cautions.find((caution) => caution.code === 'unscored'));
</script>

{#if unscored}
  <Notice tone="warning">
    <p><a href={casesHref(run.id, { show: 'unscored' })}>{cautionText(unscored)}</a></p>
    <ul>
      {#each unscored.reasons.slice(0, 4) as [reason, cases] (reason)}<li>
          {count(cases, 'case')}: {reason}
        </li>{/each}
    </ul>
    {#if figures.failed > 0 && (run.state !== 'paused' || run.batch)}<Retry {run} />{/if}
  </Notice>
{/if}
<Cautions cautions={cautionsOn(cautions, 'answers', 'conduct')} />

<style>
  p {
    margin-bottom: 0.4rem;
  }
  ul {
    margin: 0 0 0.5rem;
  }
</style>
