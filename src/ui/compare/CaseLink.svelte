<script lang="ts">
  let { href, caseId, title }: { href: string; caseId: string; title: string } = $props();
</script>

<a {href} dir="auto">{title || caseId}</a>
<span class="hint"><bdi>{caseId}</bdi></span>

<style>
  a {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    font-weight: normal;
    overflow-wrap: anywhere;
  }
</style>
