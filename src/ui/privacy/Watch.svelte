<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { policy } from '../../bridge/policy';
  import { date } from '../../domain/words';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { route } from '../state/route.svelte';
  import { allowedMinutes, whenIdle } from './idle';

  let { workspace }: { workspace: 'open' | 'sealed' | 'one-off' } = $props();

  const OVERDUE_MS = 24 * 3600_000;
  const idle = new Query(() => engine.privacy.idleMinutes());
  const backups = new Query(() => engine.privacy.backupState());
  const minutes = $derived(idle.value);
  const changedSince = $derived(backups.value?.changedSince);
  let isPutOff = $state(false);

  $effect(() => {
    if (workspace === 'sealed' && minutes)
      return whenIdle(allowedMinutes(minutes), () => void engine.privacy.lock());
  });
  $effect(() => {
    if (workspace === 'sealed') void navigator.storage.persist();
  });

  function warn(event: BeforeUnloadEvent): void {
    if (workspace === 'one-off' && changedSince) event.preventDefault();
  }
</script>

<svelte:window onbeforeunload={warn} />

{#if policy.problem}
  <Notice tone="warning">
    {policy.problem}, so Locum allows no remote destination and no download. Models on this computer still
    work. Ask whoever hosts Locum to put it right.
  </Notice>
{/if}
{#if changedSince && Date.now() - changedSince > OVERDUE_MS && !isPutOff && route.parts[0] !== 'privacy'}
  <Notice tone="warning">
    <div class="row">
      Work since {date(changedSince)} is in no backup, and would be lost if this browser were cleared.
      <a href="#/privacy/backup">Back it up</a>
      <button type="button" class="quiet" onclick={() => (isPutOff = true)}>Later</button>
    </div>
  </Notice>
{/if}
