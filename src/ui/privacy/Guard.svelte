<script lang="ts">
  import type { Snippet } from 'svelte';
  import { engine } from '../../bridge/engine';
  import { Query } from '../state/query.svelte';
  import Closed from './Closed.svelte';
  import Protect from './Protect.svelte';
  import { protection } from './protection.svelte';
  import Watch from './Watch.svelte';

  let { children }: { children: Snippet } = $props();
  const workspace = new Query(() => engine.privacy.state());
  const now = $derived(workspace.value ?? 'starting');
</script>

{#if now === 'locked' || now === 'elsewhere' || now === 'newer'}
  <Closed why={now} />
{:else if now !== 'starting'}
  <Watch workspace={now} />
  {@render children()}
  {#if protection.answer}<Protect onanswer={(isProtected) => protection.answer?.(isProtected)} />{/if}
{/if}
