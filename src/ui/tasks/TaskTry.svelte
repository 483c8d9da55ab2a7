<script lang="ts">
  import type { RunHeader } from '../../domain/run';
  import type { TaskCase } from '../../domain/task';
  import type { Try } from '../../engine/runs/read';

  let { run, item, current }: { run: RunHeader; item: TaskCase; current: Try } = $props();
</script>
