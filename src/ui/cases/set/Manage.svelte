<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { count, dateTime, number } from '../../../domain/words';
  import type { Overview } from '../../../engine/cases/browse';
  import Confirm from '../../components/Confirm.svelte';
  import { go, href } from '../../state/route.svelte';
  import Download from '../Download.svelte';
  import NameDialog from '../NameDialog.svelte';

  let { overview }: { overview: Overview } = $props();
  const { set } = $derived(overview);
  let renaming = $state(false);

  async function remove(): Promise<void> {
    await engine.cases.remove(set.id);
    go('/cases', {}, { replace: true });
  }
</script>

<p>
  A saved version never changes, and a run keeps the version that it used.
  {#if set.private}Exported files are not encrypted.{/if}
</p>
{#if set.versions.length > 0}
  <table>
    <thead><tr><th>Version</th><th>Saved</th><th>Cases</th><th>Export</th></tr></thead>
    <tbody>
      {#each set.versions.toReversed() as { id, number: version, createdAt, count: cases, kinds } (id)}
        <tr>
          <th scope="row"><a href={href(`/cases/${set.id}`, { version })}>Version {version}</a></th>
          <td>{dateTime(createdAt)}</td>
          <td>{number(cases)}</td>
          <td>
            {#if kinds.rubric}
              {#each [['xlsx', 'Excel'], ['jsonl', 'HealthBench JSONL']] as const as [format, label] (format)}
                <Download
                  quiet
                  {label}
                  name="cases-v{version}.{format}"
                  about={{ what: 'Cases', setId: set.id, cases }}
                  make={() => engine.cases.exportCases({ setId: set.id, version }, format)}
                />
              {/each}
            {:else}
              <span class="muted">Only for cases with a rubric</span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<section class="row">
  {#if set.private}<a class="button" href={href('/cases/import', { into: set.id })}>
      Import a new version
    </a>{/if}
  <button type="button" onclick={() => (renaming = true)}>Rename</button>
  <Confirm label="Delete this case set" question="Delete this case set?" onconfirm={remove}>
    Its {count(set.versions.length, 'version')} will be deleted, with every run on them and those runs’ reviews.
    This cannot be undone.
  </Confirm>
</section>
{#if set.private}
  <p class="row">
    <a href="#/privacy">Where it may go, and identifier check</a>
    <a href="#/privacy/purge">Purge a patient’s case</a>
  </p>
{/if}

{#if renaming}
  <NameDialog
    title="Rename"
    name={set.name}
    submit="Rename"
    onname={(name) => engine.cases.rename(set.id, name)}
    onclose={() => (renaming = false)}
  />
{/if}
