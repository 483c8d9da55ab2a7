<script lang="ts">
  import { route } from '../state/route.svelte';
  import CasePage from './CasePage.svelte';
  import Catalogue from './Catalogue.svelte';
  import Import from './import/Import.svelte';
  import CaseSet from './set/CaseSet.svelte';
  import SetList from './SetList.svelte';

  const [, setId, tab, key] = $derived(route.parts);
  const version = $derived(Number(route.query.get('version')) || undefined);
</script>

{#if !setId}
  <SetList />
{:else if setId === 'import'}
  <Import into={route.query.get('into') ?? undefined} />
{:else if setId === 'benchmarks'}
  <Catalogue />
{:else if key}
  {#key `${setId} ${key} ${version}`}<CasePage place={{ setId, version }} {key} />{/key}
{:else}
  {#key `${setId} ${version}`}<CaseSet place={{ setId, version }} {tab} />{/key}
{/if}
