<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { CaseSet } from '../../domain/case';
  import { destinationName, ROLES } from '../../domain/privacy';
  import { date } from '../../domain/words';
  import type { Need } from '../../engine/privacy/preview';
  import Dialog from '../components/Dialog.svelte';
  import Empty from '../components/Empty.svelte';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import Approve from './Approve.svelte';
  import Identifiers from './Identifiers.svelte';
  import Rules from './Rules.svelte';

  const sets = new Query(() => engine.privacy.destinations());
  const action = new Action();
  let asked = $state.raw<{ set: CaseSet; need: Need }>();
  let checked = $state.raw<CaseSet>();
</script>

<p>
  A private case set, with its answers and verdicts, goes only to models on this device, to a server that you
  have confirmed is on this computer, and to the destinations that you approve for it. Public cases may go to
  any model that you add.
</p>
<Failure of={action} />
<Loaded query={sets}>
  {#snippet children(all)}
    {#each all as { set, destinations } (set.id)}
      <div class="card">
        <div class="row spread">
          <h2 dir="auto">{set.name}</h2>
          {#if set.versions.length > 0}
            <button type="button" class="quiet" onclick={() => (checked = set)}>Check for identifiers</button>
          {/if}
        </div>
        {#if destinations.every(({ approved }) => approved.length === 0)}
          <p class="muted">Stays on this computer.</p>
        {/if}
        {#each destinations as { destination, models, approved, at, refusal } (destination)}
          <div class="row place">
            <b>{destinationName(destination)}</b>
            <span class="standing">
              {#if refusal}<span class="badge">Forbidden by policy</span>
              {:else if at}<span class="badge warning">Approved as {approved.join(' and ')}, {date(at)}</span>
              {:else}<span class="badge">Not approved</span>{/if}
            </span>
            {#each refusal || !models.length || !set.versions.length ? [] : ROLES.filter((role) => !approved.includes(role)) as role (role)}
              <button
                type="button"
                class="quiet"
                onclick={() => (asked = { set, need: { destination, models, roles: [role] } })}
              >
                Approve as {role}
              </button>
            {/each}
            {#if at}
              <button
                type="button"
                class="danger"
                onclick={() => action.run(() => engine.privacy.withdraw(set.id, destination))}
              >
                Withdraw
              </button>
            {/if}
          </div>
        {/each}
      </div>
    {:else}
      <Empty title="No private cases yet">
        <p>Each case set that you <a href="#/cases">import</a> is listed here, with where it may go.</p>
      </Empty>
    {/each}
  {/snippet}
</Loaded>
<Rules />

{#if asked}<Approve {...asked} onclose={() => (asked = undefined)} />{/if}
{#if checked}
  <Dialog title="Identifier check: {checked.name}" wide onclose={() => (checked = undefined)}>
    <Identifiers source={checked.id} />
    <button type="button" class="close" onclick={() => (checked = undefined)}>Close</button>
  </Dialog>
{/if}

<style>
  .card,
  .close {
    margin-top: 1rem;
  }
  h2,
  .card p {
    margin: 0;
  }
  .place {
    margin-top: 0.6rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
  .standing {
    flex: 1;
  }
</style>
