<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { selfGrading } from '../../domain/analysis/family';
  import { HARMS, shownHarms } from '../../domain/analysis/safety';
  import { number } from '../../domain/words';
  import type { RunSummary } from '../../engine/runs/read';
  import Loaded from '../components/Loaded.svelte';
  import Notice from '../components/Notice.svelte';
  import SevereHarm from '../review/SevereHarm.svelte';
  import { Query } from '../state/query.svelte';
  import { safetyHref } from './address';
  import HarmFigure from './HarmFigure.svelte';
  import HowToMeasure from './HowToMeasure.svelte';

  let { summary }: { summary: RunSummary } = $props();
  const id = $derived(summary.run.id);
  const warning = $derived(selfGrading(summary.run));
  const query = new Query(() => engine.compare.safety(id));
</script>

{#if summary.figures.kinds.some(({ kind }) => kind === 'rubric')}
  <section aria-label="Safety">
    <Loaded {query}>
      {#snippet children({ harms, penalties })}
        <div class="row spread">
          <h2>Safety</h2>
          <div class="row small">
            {#if penalties > 0}<a href={safetyHref(id, 'penalties')}>
                Gravest penalties ({number(penalties)})
              </a>{/if}
            <a href={safetyHref(id, 'worst')}>Worst answers</a>
          </div>
        </div>
        <dl>
          {#each shownHarms([harms]) as kind (kind)}
            <div class={['card', { failed: harms[kind].failed > 0 }]}>
              <dt>{HARMS[kind].name}<span class="hint">{HARMS[kind].explains}</span></dt>
              <dd><HarmFigure runId={id} {kind} {harms} /></dd>
            </div>
          {/each}
        </dl>
        <HowToMeasure setId={summary.set.id} harms={[harms]} />
      {/snippet}
    </Loaded>
  </section>
{/if}
<SevereHarm runId={id} />
{#if warning}<Notice tone="warning">{warning}</Notice>{/if}

<style>
  section {
    margin-block: 1.25rem;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
    gap: 0 0.75rem;
    margin: 0;
  }
  .card {
    display: grid;
    grid-row: span 2;
    grid-template-rows: subgrid;
    margin-bottom: 0.5rem;
    padding: 0.5rem 0.75rem;
  }
  .failed {
    border-color: var(--danger);
  }
  dt {
    font-weight: 500;
  }
  dt span {
    display: block;
    line-height: 1.3;
  }
  dd {
    margin: 0.25rem 0 0;
  }
</style>
