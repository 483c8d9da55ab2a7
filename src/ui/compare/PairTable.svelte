<script lang="ts">
  import type { CasePair } from '../../domain/analysis/changes';
  import type { Named } from '../../domain/analysis/comparison';
  import type { ChangeRow, Located } from '../../engine/compare/pair';
  import { QUICK_SCORE, scoreText } from '../../presentation/changes';
  import { answersHref } from './address';
  import CaseLink from './CaseLink.svelte';
  import CriterionText from './CriterionText.svelte';
  import ListPager from './ListPager.svelte';

  interface Props {
    sides: readonly [Named, Named];
    rows: (Located<CasePair> & Partial<ChangeRow>)[];
    total: number;
  }
  let { sides, rows, total }: Props = $props();
</script>

{#if total === 0}
  <p class="muted">There are none.</p>
{:else}
  <table aria-label="Cases">
    <thead>
      <tr>
        <th>Case</th>
        {#if rows[0]?.about}<th>Criterion</th>{/if}
        {#each sides as { id, label } (id)}<th class="score"><bdi>{label}</bdi></th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        <tr>
          <th scope="row">
            <CaseLink href={answersHref(row)} {...row} />
            {#if row.critical && !row.about}<span class="badge danger">Never-event</span>{/if}
            {#if row.before.isQuick || row.after.isQuick}<span class="badge">{QUICK_SCORE}</span>{/if}
            {#if row.unknownBefore}<span class="badge warning">Not graded before</span>{/if}
          </th>
          {#if row.about}<td class="criterion"><CriterionText criterion={row.about} /></td>{/if}
          <td class="score">{scoreText(row.before.score)}</td>
          <td class="score">{scoreText(row.after.score)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <ListPager {total} />
{/if}

<style>
  .criterion {
    width: 36%;
  }
  .score {
    width: 9.5rem;
    text-align: end;
  }
</style>
