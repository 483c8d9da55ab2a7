<script lang="ts">
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import { route } from '../state/route.svelte';
  import Profile from './Profile.svelte';
  import Trust from './Trust.svelte';

  const isTrust = $derived(route.parts[1] === 'trust');
</script>

<Page
  title="Tasks and benchmarks"
  lead="What a model is good at, and whether a benchmark can still show it."
  back={{ href: '#/runs', label: 'Runs' }}
>
  <Tabs
    label="Tasks"
    tabs={[
      { label: 'Task profile', href: '#/tasks', current: !isTrust },
      { label: 'Can this benchmark still be trusted?', href: '#/tasks/trust', current: isTrust },
    ]}
  />
  {#if isTrust}<Trust />{:else}<Profile />{/if}
</Page>
