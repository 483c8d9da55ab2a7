<script lang="ts">
  import Page from '../components/Page.svelte';
  import Tabs from '../components/Tabs.svelte';
  import { route } from '../state/route.svelte';
  import Backup from './Backup.svelte';
  import Destinations from './Destinations.svelte';
  import Ledger from './Ledger.svelte';
  import Purge from './Purge.svelte';
  import Security from './Security.svelte';

  const PARTS = [
    { path: '', label: 'Where data can go', View: Destinations },
    { path: 'ledger', label: 'Ledger', View: Ledger },
    { path: 'backup', label: 'Backup', View: Backup },
    { path: 'passphrase', label: 'Passphrase and lock', View: Security },
    { path: 'purge', label: 'Purge and erase', View: Purge },
  ];
  const part = $derived(PARTS.find(({ path }) => path === route.parts[1]) ?? PARTS[0]!);
  const tabs = $derived(
    PARTS.map(({ path, label }) => ({ label, href: `#/privacy/${path}`, current: path === part.path })),
  );
</script>

<Page title="Privacy and backup">
  <Tabs label="Privacy and backup" {tabs} />
  <part.View />
</Page>
