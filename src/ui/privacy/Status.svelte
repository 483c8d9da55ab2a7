<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { destinationName } from '../../domain/privacy';
  import type { Reach } from '../../engine/privacy/overview';
  import { Query } from '../state/query.svelte';

  const workspace = new Query(() => engine.privacy.state());
  const reach = new Query(() => engine.privacy.reach());
  const backups = new Query(() => engine.privacy.backupState());

  const named = (destinations: string[]): string => destinations.map(destinationName).join(', ');

  function sentence({ private: approved, public: others }: Reach): string {
    if (approved.length === 0) {
      return others.length === 0
        ? 'Nothing leaves this computer'
        : `Only public cases can go to ${named(others)}`;
    }
    return `Private cases can go to ${named(approved)}${others.length > 0 ? `; public ones also to ${named(others)}` : ''}`;
  }
</script>

<div class="row small">
  {#if reach.value}
    <a class={{ reach: true, away: reach.value.private.length > 0 }} href="#/privacy">
      <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
        <path
          d={reach.value.private.length > 0
            ? 'M4 12l8-8M6 4h6v6'
            : 'M8 1.5l5.5 2v4c0 3.5-2.5 6-5.5 7-3-1-5.5-3.5-5.5-7v-4z'}
        />
      </svg>
      {sentence(reach.value)}
    </a>
  {/if}
  {#if workspace.value === 'one-off'}
    <a class="badge warning" href="#/privacy/passphrase">One-off: nothing is kept</a>
  {:else if backups.value?.changedSince}
    <a class="badge warning" href="#/privacy/backup">Not backed up</a>
  {/if}
  {#if workspace.value === 'sealed'}
    <button type="button" class="quiet" onclick={() => engine.privacy.lock()}>Lock</button>
  {/if}
</div>

<style>
  div {
    flex: 100 1 18rem;
    flex-wrap: nowrap;
    justify-content: end;
    padding-block: 0.25rem;
  }
  a {
    text-decoration: none;
  }
  a:hover {
    text-decoration: underline;
  }
  .reach {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    min-height: 1.5rem;
    line-height: 1.25;
    color: var(--good);
  }
  .away {
    color: var(--warning);
  }
  button {
    flex: none;
  }
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.6;
  }
</style>
