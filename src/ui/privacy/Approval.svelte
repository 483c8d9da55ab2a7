<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { Case, CaseSet } from '../../domain/case';
  import type { Forecast } from '../../engine/runs/forecast';
  import Notice from '../components/Notice.svelte';

  let { set, need }: { set: CaseSet; need: Forecast['unapproved'][number]; cases?: Case[] } = $props();
</script>

<Notice tone="warning">
  <p>“{set.name}” is private. This run would send it to {need.destination}, as {need.roles.join(' and ')}.</p>
  <button type="button" onclick={() => engine.privacy.approve(set.id, need.destination)}>Approve</button>
</Notice>
