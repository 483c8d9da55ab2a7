<script lang="ts">
  import type { Named } from '../../domain/analysis/comparison';
  import { amended } from './address';

  let { runs, sides, names }: { runs: Named[]; sides: readonly [Named, Named]; names: [string, string] } =
    $props();

  /** Choosing the other side's run swaps the two. */
  function choose(side: number, id: string): void {
    const ids = sides.map((each) => each.id);
    const [a, b] = ids.includes(id) ? ids.toReversed() : ids.with(side, id);
    location.replace(amended({ a, b }));
  }
</script>

<div class="row">
  {#each sides as { id: value }, side (side)}
    <label>
      {names[side]}
      <select {value} onchange={(event) => choose(side, event.currentTarget.value)}>
        {#each runs as { id, label } (id)}<option value={id}>{label}</option>{/each}
      </select>
    </label>
  {/each}
</div>

<style>
  div {
    margin-block: 0.75rem;
  }
</style>
