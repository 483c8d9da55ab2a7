<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { Case, CaseSet } from '../../domain/case';
  import { isLoopback } from '../../domain/model';
  import { destinationName, QUICK_SET, type Role } from '../../domain/privacy';
  import type { RunSpec } from '../../domain/run';
  import type { Need } from '../../engine/privacy/preview';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import Identifiers from './Identifiers.svelte';
  import Requests from './Requests.svelte';

  interface Props {
    set: CaseSet;
    need: Need;
    cases?: Case[];
    spec?: RunSpec;
    onclose(): void;
  }
  let { set, need, cases, spec, onclose }: Props = $props();

  const SENT: Record<Role, string> = {
    candidate: 'each case’s conversation or question, with the model’s system prompt and any solved examples',
    grader: 'each conversation, its criteria or reference text, and every candidate’s answer to it',
  };
  const name = $derived(destinationName(need.destination));
  const source = $derived(($state.snapshot(cases) as Case[] | undefined) ?? set.id);
  const action = new Action();
  let isAllowed = $state(false);

  async function approve(): Promise<void> {
    await engine.privacy.approve(set.id, need.destination, [...need.roles]);
    onclose();
  }
</script>

<Dialog title="Send “{set.name}” to {name}?" wide {onclose}>
  <dl class="facts">
    {#each need.roles as role (role)}
      <dt>As {role}</dt>
      <dd>It gets {SENT[role]}.</dd>
    {/each}
    <dt>For how long</dt>
    <dd>
      {set.id === QUICK_SET.id
        ? 'For this comparison only.'
        : 'For every version of this case set, until you withdraw it under Privacy.'}
      What has been sent cannot be called back.
    </dd>
  </dl>
  {#if isLoopback(need.destination)}
    <Notice>
      This address is on your computer, but a server there can pass requests on. If you know that it runs the
      model here, confirm that under Models, and no approval is needed.
    </Notice>
  {:else if need.destination.startsWith('http:')}
    <Notice tone="warning">
      This connection is not encrypted. Others on the network could read the cases.
    </Notice>
  {/if}

  <h3>Identifier check</h3>
  <Identifiers {source} />
  <Requests {source} {need} {spec} />

  <label class="choice">
    <input type="checkbox" bind:checked={isAllowed} />
    My organisation allows these cases to go to {name}
  </label>
  <Failure of={action} />
  <div class="row">
    <button
      type="button"
      class="primary"
      disabled={!isAllowed || action.busy}
      onclick={() => action.run(approve)}
    >
      Approve
    </button>
    <button type="button" onclick={onclose}>Cancel</button>
  </div>
</Dialog>

<style>
  h3 {
    margin-top: 1rem;
  }
  label {
    margin-block: 0.5rem;
    font-weight: 600;
  }
</style>
