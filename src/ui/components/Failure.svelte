<script lang="ts">
  import Notice from './Notice.svelte';

  let { of }: { of: { error?: string } } = $props();
</script>

{#if of.error}<Notice tone="danger"><span style:white-space="pre-line">{of.error}</span></Notice>{/if}
