<script lang="ts">
  import { count, number, tagName } from '../../../domain/words';
  import type { Overview } from '../../../engine/cases/browse';

  let { overview }: { overview: Overview } = $props();
  const { coverage } = $derived(overview);
  const FEW = 10;
  const themes = $derived(coverage.filter(({ theme }) => theme));
  const thin = $derived(themes.filter(({ cases }) => cases < FEW).length);
</script>

<p>
  {#if themes.length === 0}
    These cases have no themes. With them, results show where a model is weak.
  {:else}
    These cases cover {count(themes.length, 'theme')}.
    {#if thin > 0}A theme with fewer than {FEW} cases gives too rough a score to go by, which is so for {thin} here.{/if}
  {/if}
</p>
{#if coverage.length > 0}
  <table>
    <thead>
      <tr>
        <th>Theme</th><th colspan="2">Cases</th><th class="numeric">Emergencies</th><th class="numeric">
          With a safety criterion
        </th>
      </tr>
    </thead>
    <tbody>
      {#each coverage as { theme, cases, emergencies, withSafety } (theme)}
        <tr>
          <th scope="row" dir="auto">{theme ? tagName(`theme:${theme}`) : 'No theme'}</th>
          <td class="numeric">{number(cases)}</td>
          <td class="track"><div style:width="{(cases / coverage[0]!.cases) * 100}%"></div></td>
          <td class="numeric">{number(emergencies)}</td>
          <td class="numeric">{number(withSafety)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="hint">A safety criterion is one that is critical, or that decides the case’s triage.</p>
{/if}

<style>
  table {
    margin-bottom: 0.5rem;
  }
  td:first-of-type {
    width: 1%;
  }
  .track {
    width: 35%;
    vertical-align: middle;
  }
  .track div {
    height: 0.6rem;
    border-radius: 2px;
    background: var(--accent);
  }
</style>
