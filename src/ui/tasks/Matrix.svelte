<script lang="ts">
  import { number } from '../../domain/words';
  import type { TaskSection } from '../../presentation/task-results';

  interface Props {
    matrix: NonNullable<TaskSection['matrix']>;
    cell?: [string, string];
  }
  let { matrix, cell = $bindable() }: Props = $props();
  const most = $derived(Math.max(...matrix.counts.flat()));
</script>

<table aria-label="Confusion matrix">
  <thead>
    <tr>
      <th scope="col">Right answer</th>
      {#each matrix.columns as column (column)}<th scope="col" dir="auto">{column}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each matrix.rows as row, i (row)}
      <tr>
        <th scope="row" dir="auto">{row}</th>
        {#each matrix.columns as column, j (column)}
          {const n = $derived(matrix.counts[i]![j]!)}
          {const isChosen = $derived(cell?.[0] === row && cell[1] === column)}
          <td class={{ right: row === column }} style:--depth="{(30 * n) / most}%">
            {#if n > 0}
              <button
                type="button"
                aria-label="{number(n)}: right answer {row}, given {column}"
                aria-pressed={isChosen}
                onclick={() => (cell = isChosen ? undefined : [row, column])}
              >
                {number(n)}{row === column ? ' ✓' : ''}
              </button>
            {:else}<span class="muted">0</span>{/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: auto;
  }
  td,
  thead th + th {
    min-width: 4.5rem;
    text-align: center;
  }
  td {
    padding: 0;
    vertical-align: middle;
    background: color-mix(in srgb, var(--warning) var(--depth), transparent);
  }
  .right {
    background: color-mix(in srgb, var(--accent) var(--depth), transparent);
  }
  button {
    justify-content: center;
    width: 100%;
    border-color: transparent;
    background: none;
    color: var(--ink);
  }
  button[aria-pressed='true'] {
    border-color: var(--ink);
  }
</style>
