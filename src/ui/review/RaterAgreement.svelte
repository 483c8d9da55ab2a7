<script lang="ts">
  import type { RaterAgreement } from '../../domain/review/findings';
  import { number } from '../../domain/words';
  import { decimalFigure, percentFigure } from '../../presentation/grader-check';

  let { rows }: { rows: RaterAgreement[] } = $props();
  const hasFaults = $derived(rows.some(({ flagged }) => flagged));
</script>

<section>
  <h2>How far reviewers agree</h2>
  {#if rows.length === 0}
    <p class="muted">No answer has been rated by two reviewers yet.</p>
  {:else}
    <table class="small">
      <thead>
        <tr>
          <th>Question</th>
          <th class="numeric">Cases</th>
          <th class="numeric">Same reply</th>
          <th class="numeric">Kappa</th>
          <th class="numeric">Randolph’s kappa</th>
          {#if hasFaults}<th class="numeric">Flagged by all</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each rows as { question, same, kappa, freeKappa, flagged } (question)}
          <tr>
            <th scope="row">
              {question}{#if flagged}<div class="hint">Flagged: {flagged.as}</div>{/if}
            </th>
            <td class="numeric">{number(same.n)}</td>
            <td class="numeric">{percentFigure(same)}</td>
            <td class="numeric">{kappa ? decimalFigure(kappa) : 'All replies alike'}</td>
            <td class="numeric">{freeKappa && decimalFigure(freeKappa)}</td>
            {#if flagged}<td class="numeric">
                {flagged.any ? `${flagged.all} of ${flagged.any}` : 'None flagged'}
              </td>{/if}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="hint">
      Kappa is agreement beyond chance: 0 is none and 1 is perfect. Randolph’s, as in the Med-PaLM papers,
      looks high whenever a fault is rare.
      {#if hasFaults}So see too how many of the answers that one reviewer flagged were flagged by all who saw
        them.{/if}
    </p>
  {/if}
</section>

<style>
  table {
    margin-bottom: 0.5rem;
  }
</style>
