<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { count } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Page from '../components/Page.svelte';
  import { offline } from '../privacy/offline.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';
  import { go } from '../state/route.svelte';

  const sets = new Query(() => engine.cases.list());
  const models = new Query(() => engine.models.list());
  const action = new Action();
  const ownSets = $derived(sets.value?.filter(({ benchmark }) => benchmark !== 'example').length ?? 0);
  const modelCount = $derived(models.value?.length ?? 0);

  const steps = $derived([
    [
      'cases',
      'Bring cases',
      'A spreadsheet of your own conversations with criteria, or a public benchmark.',
      ownSets && count(ownSets, 'case set'),
    ],
    [
      'models',
      'Add models',
      'On this device, on a hospital server, or behind an API. A vendor’s sheet of answers works too.',
      modelCount && count(modelCount, 'model'),
    ],
    ['runs', 'Run', 'See the cost and time first. Each answer is then graded, one criterion at a time.'],
    ['compare', 'Compare', 'Safety first, then which is better, or that the cases cannot tell.'],
    ['review', 'Review', 'Clinicians rate a sample blind, which shows how far the grader can be trusted.'],
    ['report', 'Report', 'Judge the results against pass marks fixed in advance, for a committee to sign.'],
  ]);

  async function openExample(): Promise<void> {
    const response = await fetch('example/study.jsonl');
    if (!response.ok) throw new Error('The example study is missing from this copy of Locum.');
    const set = await engine.openExample(new File([await response.blob()], 'study.jsonl'));
    go('/runs', { set });
  }
</script>

<div class="hero">
  <Page title="Is this chatbot fit to talk to your patients?" tab="Home">
    <p class="lead muted">
      Locum tests medical language models on your own cases. It runs in this browser, and private cases stay
      on this computer unless you name where they may go.
    </p>
    <div class="row">
      <button class={{ primary: !ownSets }} disabled={action.busy} onclick={() => action.run(openExample)}>
        Open the example study
      </button>
      {#if ownSets}
        <a class="button primary" href="#/runs">Go to your runs</a>
      {:else}
        <a class="button" href="#/cases">Bring your own cases</a>
      {/if}
      <a class="button" href="#/compare/quick">Quick comparison</a>
    </div>
    <Failure of={action} />
    <p class="hint">
      The example needs no key, network or set-up: two chatbots on 30 made-up cases. Has your browser been
      cleared? <a href="#/privacy/backup">Restore a backup</a>.
      {#if offline.isReady}<span class="badge good">Ready to work offline</span>{/if}
    </p>
  </Page>
</div>

<h2>How an evaluation goes</h2>
<ol>
  {#each steps as [path, title, text, status], index (path)}
    <li>
      <a href="#/{path}">{index + 1}. {title}</a>
      {#if status}<span class="badge good">{status}</span>{/if}
      <p class="muted">{text}</p>
    </li>
  {/each}
</ol>

<style>
  .hero {
    margin-block: 2rem 3rem;
  }
  .hero :global(h1) {
    font-size: 2.125rem;
  }
  .hero .row {
    margin-block: 1.5rem 0.75rem;
  }
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(19rem, 1fr));
    gap: 0.75rem 2rem;
    margin: 1rem 0 0;
    padding: 0;
    list-style: none;
  }
  li {
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
  li a {
    margin-inline-end: 0.5rem;
    font-weight: 600;
  }
  li p {
    margin-top: 0.25rem;
  }
</style>
