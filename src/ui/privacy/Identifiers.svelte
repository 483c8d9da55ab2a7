<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { IDENTIFIERS, type IdentifierKind } from '../../domain/identifiers';
  import { count, number } from '../../domain/words';
  import type { CaseSource } from '../../engine/privacy/identifiers';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Pager from '../components/Pager.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';

  let { source }: { source: CaseSource } = $props();

  const SIZE = 5;
  let offset = $state(0);
  const scan = new Query(() => engine.privacy.scan(source, offset, SIZE), { live: false });
  const action = new Action();

  const counted = ([kind, n]: [IdentifierKind, number]): string =>
    count(
      n,
      IDENTIFIERS[kind],
      IDENTIFIERS[kind].replace(/s?$/, (s) => (s ? 'ses' : 's')),
    );

  async function mask(setId: string): Promise<void> {
    go(`/cases/${(await engine.privacy.addMaskedCopy(setId)).id}`);
  }
</script>

<Loaded query={scan}>
  {#snippet children({ cases, flagged, kinds, total, page })}
    {#if total === 0}
      <p>No likely identifier was found in {count(cases, 'case')}.</p>
    {:else}
      <p>
        <b>Likely identifiers in {number(flagged)} of {count(cases, 'case')}:</b>
        {kinds.map(counted).join(', ')}.
      </p>
      <table class="small">
        <thead class="visually-hidden"><tr><th>Case</th><th>Kind</th><th>Where</th></tr></thead>
        <tbody>
          {#each page as { position, kind, before, text, after }, n (offset + n)}
            <tr>
              <th scope="row">Case {number(position + 1)}</th>
              <td class="muted">{IDENTIFIERS[kind]}</td>
              <td dir="auto">{before}<mark>{text}</mark>{after}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager {offset} size={SIZE} {total} onmove={(to) => (offset = to)} />
    {/if}
    <p class="hint">
      The check looks for patterns in the cases, not in imported answers. It misses names with no title,
      places and telling details, so neither a clean result nor a masked copy makes cases anonymous.
    </p>
    {#if total > 0 && typeof source === 'string'}
      <div class="row">
        <button type="button" disabled={action.busy} onclick={() => action.run(() => mask(source))}>
          Make a masked copy
        </button>
        <span class="hint">A new private case set, with “[name]” and the like in these places.</span>
      </div>
      <Failure of={action} />
    {/if}
  {/snippet}
</Loaded>

<style>
  th,
  td {
    padding-block: 0.3rem;
  }
  th,
  .muted {
    white-space: nowrap;
  }
  .hint:is(p) {
    margin-top: 0.5rem;
  }
</style>
