<script lang="ts">
  import { type CaseLines, LINES_PER_PAGE } from '../../presentation/task-results';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  let { runId, read }: { runId: string; read: (offset: number) => Promise<CaseLines> } = $props();
  let offset = $state(0);
  const query = new Query(() => read(offset));
</script>

<Loaded {query}>
  {#snippet children({ lines, total })}
    <ul class="ruled">
      {#each lines as { position, repeat, caseId, title, note } (`${position} ${repeat}`)}
        <li>
          <a dir="auto" href={href(`/runs/${runId}/cases/${position}`, { try: repeat || undefined })}>
            {title || `Case ${caseId}`}{repeat > 0 ? ` (try ${repeat + 1})` : ''}
          </a>
          {#if note}<span class="muted small" dir="auto">{note}</span>{/if}
        </li>
      {/each}
    </ul>
    <Pager {offset} {total} size={LINES_PER_PAGE} onmove={(to) => (offset = to)} />
  {/snippet}
</Loaded>

<style>
  li {
    display: flex;
    justify-content: space-between;
    gap: 1.5rem;
  }
  li > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  span {
    flex: none;
    max-width: 40%;
  }
</style>
