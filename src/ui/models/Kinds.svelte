<script lang="ts">
  import { PRESETS } from '../../domain/presets';
  import Page from '../components/Page.svelte';

  const presets = (group: string) => PRESETS.filter((preset) => preset.group === group);
  const GROUPS = [
    {
      title: 'In this browser',
      text: 'Nothing to install, and no case leaves this computer. Only small models fit.',
      kinds: [{ id: 'device', label: 'On this device' }],
    },
    {
      title: 'On a server of your own',
      text: 'A program on this computer, or on your hospital’s network.',
      kinds: presets('server'),
    },
    {
      title: 'In the cloud',
      text: 'You need a key. Private cases go there only once you approve it.',
      kinds: presets('cloud'),
    },
    {
      title: 'A vendor’s chatbot',
      text: 'Reached through the vendor’s API.',
      kinds: presets('vendor'),
    },
  ];
</script>

<Page title="Add a model" lead="Where does it run?" back={{ href: '#/models', label: 'Models' }}>
  {#each GROUPS as { title, text, kinds } (title)}
    <section>
      <h2>{title}</h2>
      <p class="muted">{text}</p>
      <div class="row">
        {#each kinds as { id, label } (id)}<a class="button" href="#/models/new/{id}">{label}</a>{/each}
      </div>
    </section>
  {/each}
  <p class="muted">
    If the vendor has no API, import a sheet of its answers instead: open one of your
    <a href="#/cases">case sets</a>, then its tab “Answers from elsewhere”.
  </p>
</Page>

<style>
  section {
    margin-block: 1.5rem;
  }
  h2 {
    margin-bottom: 0.1rem;
  }
  p {
    margin-bottom: 0.5rem;
  }
</style>
