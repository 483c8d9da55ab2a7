<script lang="ts">
  import Pager from '../components/Pager.svelte';
  import { amended, offsetIn, PAGE_SIZE } from './address';

  let { total }: { total: number } = $props();
</script>

<Pager offset={offsetIn()} size={PAGE_SIZE} {total} onmove={(from) => location.replace(amended({ from }))} />
