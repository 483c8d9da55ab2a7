<script lang="ts">
  import type { SevereHarm } from '../../domain/review/findings';
  import { severeSentence } from '../../presentation/review';
  import Notice from '../components/Notice.svelte';
  import { href } from '../state/route.svelte';

  /** `label` names the model, where several are shown together. */
  let { runId, harm, label }: { runId: string; harm?: SevereHarm; label?: string } = $props();
</script>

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
