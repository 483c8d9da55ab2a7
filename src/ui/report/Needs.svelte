<script lang="ts">
  import type { Need } from '../../domain/plan/outcome';
  import { markText, type PassMark } from '../../domain/plan/plan';
  import { FITS } from '../../presentation/pass-marks';

  /** `brief` explains only the marks that the cases are too few for. */
  let { setId, needs, brief = false }: { setId: string; needs: Need[]; brief?: boolean } = $props();
  const TONES = { enough: 'good', thin: 'warning', 'too-few': 'danger', review: '' };
  const REMEDIES: Partial<Record<PassMark['measure'], string>> = {
    score: 'to add more',
    'never-events': 'so that more have a criterion ticked Critical',
    'under-triage': 'so that more are emergencies with a criterion ticked Triage',
  };
</script>

<ul class="ruled">
  {#each needs as { mark, fit, text }, index (index)}
    <li>
      <div class="row spread">
        <span dir="auto">{markText(mark)}</span>
        <span class={['badge', TONES[fit]]}>{FITS[fit]}</span>
      </div>
      {#if !brief || fit === 'too-few' || fit === 'thin'}<p class="hint">{text}</p>{/if}
      {#if fit === 'too-few'}
        <p class="hint">
          <a href="#/cases/{setId}">Edit the cases</a>
          {REMEDIES[mark.measure]}, or change the mark.
        </p>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    max-width: 50rem;
  }
  .row {
    flex-wrap: nowrap;
    align-items: baseline;
  }
  p {
    margin: 0.15rem 0 0;
  }
</style>
