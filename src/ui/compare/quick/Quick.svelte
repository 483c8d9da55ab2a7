<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import Empty from '../../components/Empty.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import { Query } from '../../state/query.svelte';
  import QuickForm from './QuickForm.svelte';

  const query = new Query(() => engine.models.list());
</script>

<Page
  title="Quick comparison"
  lead="One conversation, two models, and their graded answers side by side. This is a one-off: it needs no passphrase, and nothing that you paste or read here is kept."
>
  <Loaded {query}>
    {#snippet children(models)}
      {#if models.length < 2}
        <Empty title="First, add {models.length === 0 ? 'two models' : 'a second model'}">
          <p>
            They can run on this device, on a hospital server or behind an API. Either of them can also do the
            grading.
          </p>
          <a class="button primary" href="#/models">Add a model</a>
        </Empty>
      {:else}
        <QuickForm {models} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
