<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { IDENTIFIERS, pieces } from '../../domain/identifiers';
  import type { RunSpec } from '../../domain/run';
  import { number } from '../../domain/words';
  import type { CaseSource } from '../../engine/privacy/identifiers';
  import type { Need } from '../../engine/privacy/preview';
  import Loaded from '../components/Loaded.svelte';
  import { Query } from '../state/query.svelte';

  let { source, need, spec }: { source: CaseSource; need: Need; spec?: RunSpec } = $props();
  let index = $state(0);
  const preview = new Query(
    () => engine.privacy.preview(source, $state.snapshot(need), index, $state.snapshot(spec)),
    { live: false },
  );
</script>

<details>
  <summary>See exactly what will be sent</summary>
  <Loaded query={preview}>
    {#snippet children({ cases, requests })}
      {#if cases > 1}
        <div class="row">
          <button type="button" disabled={index === 0} onclick={() => index--}>Previous case</button>
          <span class="muted" role="status">{number(index + 1)} of {number(cases)}</span>
          <button type="button" disabled={index === cases - 1} onclick={() => index++}>Next case</button>
        </div>
      {/if}
      {#each requests as { role, model, count, messages }, n (n)}
        <p>
          <b>To {model}, as {role}</b>
          {#if count > 1}<span class="hint">The first of {count} requests, one for each criterion.</span>{/if}
        </p>
        {#each messages as { role: speaker, content, hits }, turn (turn)}
          <div class="turn small" dir="auto">
            <span class="hint">{speaker}</span>
            {#if speaker === 'system' && content.length > 400 && hits.length === 0}
              <details><summary>Instructions</summary>{content}</details>
            {:else}
              <span>
                {#each pieces(content, hits) as { text, kind }, at (at)}
                  {#if kind}<mark title={IDENTIFIERS[kind]}>{text}</mark>{:else}{text}{/if}
                {/each}
              </span>
            {/if}
          </div>
        {/each}
      {:else}
        <p class="muted">Nothing of this case would go there.</p>
      {/each}
    {/snippet}
  </Loaded>
</details>

<style>
  p {
    margin-block: 0.75rem 0.25rem;
  }
  .turn details {
    margin: 0;
  }
  .turn {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    padding: 0.5rem 0.75rem;
    background: var(--panel);
    white-space: pre-wrap;
  }
</style>
