<script lang="ts">
  import { BENCHMARKS } from '../../domain/benchmarks';
  import FileDrop from '../components/FileDrop.svelte';
  import Page from '../components/Page.svelte';
  import { startImport } from './handover';
</script>

<Page
  title="Public benchmarks"
  lead="Locum downloads nothing itself: get the file from its publisher, then drop it here. Models may have seen these cases in training, so also test on your own."
  back={{ href: '#/cases', label: 'Cases' }}
>
  <FileDrop multiple label="Drop a benchmark’s files here, or choose them" onfiles={startImport} />
  <table>
    <thead>
      <tr><th>Benchmark</th><th>What it measures</th><th>Publisher and licence</th><th>How to get it</th></tr>
    </thead>
    <tbody>
      {#each BENCHMARKS as { id, name, measures, publisher, licence, obtain, url } (id)}
        <tr>
          <th scope="row">{name}</th>
          <td>{measures}</td>
          <td>{publisher}<br /><span class="hint">{licence}</span></td>
          <td>
            <a href={url} target="_blank" rel="noreferrer" aria-label="{name} at {new URL(url).host}">
              {new URL(url).host}
            </a>
            <br /><span class="hint">{obtain}</span>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</Page>
