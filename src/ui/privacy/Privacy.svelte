<script lang="ts">
  import Page from '../components/Page.svelte';
</script>

<Page title="Privacy" />
