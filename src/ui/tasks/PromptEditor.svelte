<script lang="ts">
  import type { CaseSetVersion } from '../../domain/case';
  import type { PromptStyle } from '../../domain/task';

  let { version, prompt = $bindable() }: { version: CaseSetVersion; prompt?: PromptStyle } = $props();
</script>
