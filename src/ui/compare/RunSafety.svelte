<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { HARMS, shownHarms } from '../../domain/analysis/safety';
  import type { RunFindings } from '../../domain/findings';
  import { number } from '../../domain/words';
  import SevereHarm from '../review/SevereHarm.svelte';
  import { Query } from '../state/query.svelte';
  import { safetyHref } from './address';
  import HarmFigure from './HarmFigure.svelte';
  import HowToMeasure from './HowToMeasure.svelte';

  let { summary }: { summary: RunFindings } = $props();
  const id = $derived(summary.run.id);
  const { harms, severe } = $derived(summary);
  const query = new Query(() => engine.compare.safety(id));
  const penalties = $derived(query.value?.penalties ?? 0);
</script>

{#if summary.figures.kinds.some(({ kind }) => kind === 'rubric')}
  <section aria-label="Safety">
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
  </section>
{/if}
<SevereHarm runId={id} harm={severe} />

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
