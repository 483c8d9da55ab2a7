<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import Bring from '../Bring.svelte';
  import Download from '../Download.svelte';

  let { onfiles }: { onfiles(files: File[]): void } = $props();
</script>

<Bring
  multiple
  label="Drop files of cases here, or choose them"
  hint="Excel, CSV, JSON, JSON Lines or Parquet, up to 500 MB each (JSON Lines: 1 GB). They are read on this computer."
  {onfiles}
/>
<Download
  quiet
  label="Download the Excel template"
  name="locum-template.xlsx"
  about={{ what: 'Blank template' }}
  make={() => engine.cases.template()}
/>
