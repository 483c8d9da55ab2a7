<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { count } from '../../../domain/words';
  import type { Overview } from '../../../engine/cases/browse';
  import Confirm from '../../components/Confirm.svelte';
  import Failure from '../../components/Failure.svelte';
  import Notice from '../../components/Notice.svelte';
  import { Action } from '../../state/action.svelte';

  let { overview }: { overview: Overview } = $props();
  const { set, changes } = $derived(overview);
  const current = $derived(set.versions.at(-1)?.number ?? 0);
  const action = new Action();
</script>

<Notice>
  <div class="row spread">
    <span>
      Your draft changes {count(changes, 'case')}.
      {current ? `Runs use version ${current} until you save a new one.` : 'Save it as a version to run it.'}
    </span>
    <span class="row">
      <Confirm
        label="Discard the draft"
        question="Discard the draft?"
        onconfirm={() => engine.cases.discardEdits(set.id)}
      >
        Your changes to {count(changes, 'case')} will be lost.
      </Confirm>
      <button
        type="button"
        class="primary"
        disabled={action.busy}
        onclick={() => action.run(() => engine.cases.saveVersion(set.id))}
      >
        Save as version {current + 1}
      </button>
    </span>
  </div>
</Notice>
<Failure of={action} />
