<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Failure from '../components/Failure.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';

  let { id, primary = false }: { id: string; primary?: boolean } = $props();
  const action = new Action();

  async function save(): Promise<void> {
    await saveFile(await engine.review.returned(id), `review-ratings-${id.slice(0, 4)}.age`, {
      what: 'Review ratings',
    });
  }
</script>

<section>
  <h2>Send your ratings back</h2>
  <p>
    The file is encrypted, and holds your name, ratings and comments. Send it to whoever gave you the pack.
    You can send it part-way, and again later.
  </p>
  <button class={{ primary }} disabled={action.busy} onclick={() => action.run(save)}>
    Save ratings to send back
  </button>
  <Failure of={action} />
</section>
