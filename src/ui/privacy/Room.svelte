<script lang="ts">
  import { size } from '../../domain/ledger';
  import { Query } from '../state/query.svelte';
  import { offline } from './offline.svelte';

  const room = new Query(() => navigator.storage.estimate());
  const persisted = new Query(() => navigator.storage.persisted());
  let isGranted = $state<boolean>();
</script>

<section>
  <h2>In this browser</h2>
  <dl class="facts">
    <dt>Space</dt>
    <dd>
      {#if room.value}
        {size(room.value.usage ?? 0)} used of the {size(room.value.quota ?? 0)} that the browser reports, with the
        app and any model weights
      {/if}
    </dd>
    <dt>Kept</dt>
    <dd>
      {#if isGranted || persisted.value}
        The browser has promised not to clear it to free space. You or your IT department still can.
      {:else if isGranted === false}
        <span role="status">
          The browser declined. It tends to agree once Locum is installed or bookmarked.
        </span>
      {:else}
        The browser may clear it when the disk runs low.
        <button
          type="button"
          class="quiet"
          onclick={async () => (isGranted = await navigator.storage.persist())}
        >
          Ask it not to
        </button>
      {/if}
    </dd>
    <dt>Offline</dt>
    <dd>
      {offline.isReady
        ? 'Locum works here with no network.'
        : 'Locum is not yet stored for use with no network.'}
      {#if offline.hasUpdate}An update is ready, and starts once every Locum tab has been closed.{/if}
      {#if offline.install}
        <button type="button" class="quiet" onclick={offline.install}>Install as an app</button>
      {/if}
    </dd>
  </dl>
</section>

<style>
  dl {
    align-items: baseline;
  }
</style>
