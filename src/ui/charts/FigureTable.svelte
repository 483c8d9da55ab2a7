<script lang="ts">
  import type { Table } from '../../presentation/charts/svg';

  let { table, label }: { table: Table; label: string } = $props();
</script>

<table aria-label={label}>
  <thead>
    <tr>
      {#each table.head as heading, column (column)}<th scope="col">{heading}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each table.rows as { cells: [name, ...cells], href }, row (row)}
      <tr>
        <th scope="row" dir="auto">
          {#if href}<a {href}>{name}</a>{:else}{name}{/if}
        </th>
        {#each cells as cell, column (column)}<td>{cell}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>
