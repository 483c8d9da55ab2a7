<script lang="ts">
  import { number } from '../../domain/words';

  interface Props {
    offset: number;
    size: number;
    total: number;
    onmove(offset: number): void;
  }
  let { offset, size, total, onmove }: Props = $props();
</script>

{#if total > size}
  <div class="row">
    <button type="button" disabled={offset === 0} onclick={() => onmove(Math.max(0, offset - size))}>
      Previous
    </button>
    <span class="muted" role="status">
      {number(offset + 1)} to {number(Math.min(total, offset + size))} of {number(total)}
    </span>
    <button type="button" disabled={offset + size >= total} onclick={() => onmove(offset + size)}>
      Next
    </button>
  </div>
{/if}

<style>
  div {
    justify-content: center;
    margin-top: 1rem;
  }
</style>
