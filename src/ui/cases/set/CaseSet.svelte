<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { count } from '../../../domain/words';
  import type { Place } from '../../../engine/cases/browse';
  import ExampleNotice from '../../components/ExampleNotice.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Notice from '../../components/Notice.svelte';
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { Query } from '../../state/query.svelte';
  import { href } from '../../state/route.svelte';
  import Answers from './Answers.svelte';
  import CaseTable from './CaseTable.svelte';
  import Coverage from './Coverage.svelte';
  import Manage from './Manage.svelte';
  import Unsaved from './Unsaved.svelte';

  let { place, tab = '' }: { place: Place; tab?: string } = $props();
  const query = new Query(() => engine.cases.overview(place));
  const { version } = $derived(place);
  const TABS = [
    ['', 'Cases'],
    ['coverage', 'Coverage'],
    ['answers', 'Answers from elsewhere'],
    ['versions', 'Versions and export'],
  ] as const;
</script>

<Loaded {query}>
  {#snippet children(overview)}
    {const { set, cases, criteria, changes } = $derived(overview)}
    {const latest = $derived(set.versions.at(-1))}
    {const facts = $derived([
      count(cases, 'case'),
      criteria > 0 && count(criteria, 'criterion', 'criteria'),
      latest ? `version ${version ?? latest.number}${changes > 0 ? ', edited' : ''}` : 'draft',
      set.private ? 'private' : 'public',
    ])}
    <Page
      title={set.name}
      tab="Case set"
      lead={facts.filter(Boolean).join(' · ')}
      back={{ href: '#/cases', label: 'Cases' }}
    >
      {#snippet actions()}
        {#if latest && !version}
          <a class="button" href={href('/report/plan', { set: set.id })}>Pass marks</a>
          <a class="button" href={href('/runs', { set: set.id })}>See runs</a>
          <a class={['button', { primary: changes === 0 }]} href={href('/runs/new', { set: set.id })}>
            Run these cases
          </a>
        {/if}
      {/snippet}
      <ExampleNotice {set} />
      {#if version}
        <Notice>
          This is version {version}, as it was saved.
          <a href={href(`/cases/${set.id}`)}>Go to the current cases</a>
        </Notice>
      {:else if changes > 0}
        <Unsaved {overview} />
      {/if}
      <Tabs
        label="About this case set"
        tabs={TABS.filter(([path]) => path !== 'answers' || (latest && !version)).map(([path, label]) => ({
          label,
          href: href(`/cases/${set.id}/${path}`, { version }),
          current: path === tab,
        }))}
      />
      {#if tab === 'coverage'}
        <Coverage {overview} />
      {:else if tab === 'answers'}
        <Answers {overview} />
      {:else if tab === 'versions'}
        <Manage {overview} />
      {:else}
        <CaseTable {place} {overview} />
      {/if}
    </Page>
  {/snippet}
</Loaded>
