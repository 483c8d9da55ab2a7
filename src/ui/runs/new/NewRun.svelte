<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import Empty from '../../components/Empty.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import { Query } from '../../state/query.svelte';
  import Form from './Form.svelte';

  const query = new Query(async () => {
    const [sets, models, runs] = await Promise.all([
      engine.cases.list(),
      engine.models.list(),
      engine.runs.list(),
    ]);
    return { sets, models, runs };
  });
</script>

<Page title="New run" back={{ href: '#/runs', label: 'Runs' }}>
  <Loaded {query}>
    {#snippet children(choices)}
      {#if choices.sets.length === 0}
        <Empty title="First, bring some cases">
          <p>A run needs cases: your own, from a spreadsheet, or a public benchmark.</p>
          <a class="button primary" href="#/cases">Bring cases</a>
        </Empty>
      {:else if choices.models.length === 0}
        <Empty title="First, add a model">
          <p>
            A run needs a model to answer the cases, and one to grade the answers. With no model at all,
            clinicians can grade imported answers under <a href="#/review">Review</a>.
          </p>
          <a class="button primary" href="#/models">Add a model</a>
        </Empty>
      {:else}
        <Form {choices} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
