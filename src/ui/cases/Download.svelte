<script lang="ts">
  import Failure from '../components/Failure.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';

  interface Props {
    label: string;
    name: string;
    about: Parameters<typeof saveFile>[2];
    quiet?: boolean;
    make(): Promise<Blob>;
  }
  let { label, name, about, quiet = false, make }: Props = $props();
  const action = new Action();
  const save = () => action.run(async () => saveFile(await make(), name, $state.snapshot(about)));
</script>

<button type="button" class={{ quiet }} disabled={action.busy} onclick={save}>
  {action.busy ? 'Preparing…' : label}
</button>
<Failure of={action} />
