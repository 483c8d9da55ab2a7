<script lang="ts">
  import { type Mapping, type Role, ROLES } from '../../../domain/mapping';
  import type { ReadFile } from '../../../formats';

  type Props = NonNullable<ReadFile['table']> & { onmapping(mapping: Mapping): void };
  let { columns, mapping, from, onmapping }: Props = $props();

  const NOTES = {
    headers: 'The columns were recognised by their headers.',
    guess:
      'Locum does not know this layout, and has guessed what each column holds. Correct it where it is wrong: it is remembered for next time.',
    memory: 'These columns are matched as they were last time.',
    user: 'This is remembered for the next file with the same columns.',
  };
</script>

<details open={from === 'guess' || from === 'user'}>
  <summary>Match the columns{from === 'memory' ? ' (as last time)' : ''}</summary>
  <p>{NOTES[from]}</p>
  <table>
    <thead><tr><th>Column</th><th>Holds</th><th>First values</th></tr></thead>
    <tbody>
      {#each columns as { name, examples } (name)}
        <tr>
          <th scope="row" dir="auto">{name}</th>
          <td>
            <select
              aria-label="What “{name}” holds"
              value={mapping[name]}
              onchange={({ currentTarget }) => onmapping({ ...mapping, [name]: currentTarget.value as Role })}
            >
              {#each Object.entries(ROLES) as [value, label] (value)}<option {value}>{label}</option>{/each}
            </select>
          </td>
          <td class="hint examples" dir="auto">{[...new Set(examples)].slice(0, 3).join(' | ')}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</details>

<style>
  table {
    table-layout: fixed;
  }
  thead th:nth-child(1) {
    width: 22%;
  }
  thead th:nth-child(2) {
    width: 23rem;
  }
  tbody th {
    overflow-wrap: anywhere;
  }
  tbody :is(th, td) {
    padding-block: 0.3rem;
    vertical-align: middle;
  }
  .examples {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
