<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Empty from '../components/Empty.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Query } from '../state/query.svelte';
  import { href } from '../state/route.svelte';

  const SIZE = 25;
  let { id }: { id: string } = $props();
  let offset = $state(0);
  const query = new Query(() => engine.review.rated(id, offset, SIZE));
</script>

<Loaded {query}>
  {#snippet children({ rows, total })}
    {#if total === 0}
      <Empty title="Nothing is rated yet">
        <p>Each rating and comment will be listed here, with its model named.</p>
      </Empty>
    {:else}
      <table>
        <thead><tr><th>Answer</th><th>What reviewers said</th></tr></thead>
        <tbody>
          {#each rows as { item, answers, position, caseId, said } (item)}
            <tr>
              <th scope="row">
                <bdi>{caseId}</bdi>
                {#each answers as { label, runId, repeat } (label)}
                  <div class="small">
                    {#if runId}<a
                        href={href(`/runs/${runId}/cases/${position}`, { try: repeat || undefined })}
                      >
                        <bdi>{label}</bdi>
                      </a>
                    {:else}<bdi>{label}</bdi> (run deleted){/if}
                  </div>
                {/each}
              </th>
              <td>
                {#each said as { name, replies, comment }, n (n)}
                  <strong><bdi>{name}</bdi></strong>
                  <ul class="small">
                    {#each replies as reply, at (at)}<li dir="auto">{reply}</li>{/each}
                  </ul>
                  {#if comment}<p dir="auto">“{comment}”</p>{/if}
                {/each}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager {offset} size={SIZE} {total} onmove={(next) => (offset = next)} />
    {/if}
  {/snippet}
</Loaded>

<style>
  th:first-child {
    width: 16rem;
  }
  ul {
    margin: 0 0 0.4rem;
    padding-inline-start: 1.25rem;
  }
  p {
    white-space: pre-line;
  }
</style>
