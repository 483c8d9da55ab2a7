<script lang="ts">
  import type { Case, CaseSet } from '../../domain/case';
  import { destinationName } from '../../domain/privacy';
  import type { RunSpec } from '../../domain/run';
  import type { Need } from '../../engine/privacy/preview';
  import Notice from '../components/Notice.svelte';
  import Approve from './Approve.svelte';

  interface Props {
    set: CaseSet;
    need: Need;
    /** The cases that would go, if they are not those stored in the set. */
    cases?: Case[];
    /** The run that would send them, so that its own prompts are shown. */
    spec?: RunSpec;
  }
  let { set, need, cases, spec }: Props = $props();
  let isOpen = $state(false);
</script>

<Notice tone="warning">
  <p>
    “<bdi>{set.name}</bdi>” is private. It would go to <b>{destinationName(need.destination)}</b>, as
    {need.roles.join(' and ')}.
  </p>
  <button type="button" onclick={() => (isOpen = true)}>Review and approve</button>
</Notice>
{#if isOpen}<Approve {set} {need} {cases} {spec} onclose={() => (isOpen = false)} />{/if}
