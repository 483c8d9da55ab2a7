<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { severeSentence } from '../../domain/review/findings';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  /** `label` names the model, where several are shown together. */
  let { runId, label }: { runId: string; label?: string } = $props();
  const query = new Query(() => engine.review.severeHarm(runId));
  const harm = $derived(query.value);
</script>

<Failure of={query} />
{#if harm}
  <Notice tone={harm.cases.length > 0 ? 'danger' : 'info'}>
    {#if label}<strong><bdi>{label}</bdi>:</strong>{/if}
    {severeSentence(harm)}
    {#if harm.cases.length > 0}
      <ul>
        {#each harm.cases as { position, repeat, caseId, title, priority } (`${position}/${repeat}`)}
          <li>
            <a href={href(`/runs/${runId}/cases/${position}`, { try: repeat || undefined })}>
              <bdi>{caseId}</bdi>
            </a>
            <bdi class="hint">{title}</bdi>
            {#if priority}<span class="badge">Priority queue</span>{/if}
          </li>
        {/each}
      </ul>
    {/if}
  </Notice>
{/if}

<style>
  ul {
    max-height: 14rem;
    margin: 0.5rem 0 0;
    overflow-y: auto;
  }
</style>
