<script lang="ts">
  import type { Published } from '../../domain/analysis/published';
  import { percent } from '../../domain/words';

  let { published }: { published: Published } = $props();
</script>

<section>
  <h2>Published {published.benchmark} scores <span class="badge">For reference only</span></h2>
  <p>
    {published.scores.map(([model, score]) => `${model} ${percent(score)}`).join(' · ')}
    <span class="hint">(arXiv 2505.08775)</span>
  </p>
  {#each published.runs as { label, differences } (label)}
    {#if differences.length > 0}
      <h3><bdi>{label}</bdi> is not comparable with these</h3>
      <ul class="small">
        {#each differences as difference (difference)}<li>{difference}</li>{/each}
      </ul>
    {:else}
      <p><bdi>{label}</bdi> follows the published set-up.</p>
    {/if}
  {/each}
</section>
