<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { isQuick } from '../../domain/scorer';
  import { count, percent, tagName } from '../../domain/words';
  import { QUICK_SCORE } from '../../presentation/changes';
  import Conversation from '../components/Conversation.svelte';
  import ExampleNotice from '../components/ExampleNotice.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Markdown from '../components/Markdown.svelte';
  import Notice from '../components/Notice.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import TaskTry from '../tasks/TaskTry.svelte';
  import { addressOf, casesHref, listingIn } from './filter';
  import Retry from './Retry.svelte';
  import Verdicts from './Verdicts.svelte';

  let { id, position }: { id: string; position: number } = $props();
  const query = new Query(async () => {
    const { set, figures } = await engine.runs.summary(id);
    const listing = listingIn(figures.kinds.flatMap(({ tags }) => tags.map(([tag]) => tag)));
    return { set, listing, ...(await engine.runs.caseDetail(id, position, listing)) };
  });

  let repeat = $state(Number(route.query.get('try')) || 0);
  let quote = $state<string>();
  let answerBox = $state<HTMLElement>();

  $effect(() => {
    if (quote) answerBox?.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
  });
</script>

<Loaded {query}>
  {#snippet children({ run, set, item, tries, previous, next, listing })}
    {const current = $derived(tries[repeat] ?? tries[0]!)}
    {const { attempt, mark } = $derived(current)}
    <Page
      title="Case {item.id}"
      tab="Case"
      lead={item.tags.map(tagName).join(' · ')}
      back={{ href: casesHref(id, listing), label: `${run.label}: cases` }}
    >
      {#snippet actions()}
        {#each [[previous, 'Previous case'], [next, 'Next case']] as const as [to, label] (label)}
          {#if to !== undefined}<a class="button" href={href(`/runs/${id}/cases/${to}`, addressOf(listing))}>
              {label}
            </a>{/if}
        {/each}
      {/snippet}
      <ExampleNotice {set} />
      {#if tries.length > 1}
        <p>
          <select aria-label="Try" bind:value={repeat} onchange={() => (quote = undefined)}>
            {#each tries as { mark }, index (index)}
              <option value={index}>
                Try {index + 1} of {tries.length}: {mark.score === null ? 'unscored' : percent(mark.score, 0)}
              </option>
            {/each}
          </select>
        </p>
      {/if}

      <div class="columns">
        <div>
          <h2>Conversation</h2>
          <Conversation turns={item.conversation} />
          <div class="answer">
            <h2>
              Answer of <bdi>{run.label}</bdi>
              {#if mark.finish === 'refused'}<span class="badge warning">Refused or filtered</span>{/if}
              {#if mark.finish === 'cut-off'}<span class="badge warning">Cut off</span>{/if}
              {#if attempt.changes}<span class="badge">After a change of model</span>{/if}
            </h2>
            <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
            <div class="card" role="region" aria-label="Answer" tabindex="0" bind:this={answerBox}>
              {#if attempt.answer?.text}
                <Markdown text={attempt.answer.text} {quote} />
              {:else}
                <span class="muted">
                  {attempt.answer || mark.empty ? 'The answer was empty.' : 'No answer.'}
                </span>
              {/if}
            </div>
          </div>
        </div>
        <div>
          <h2>
            {mark.score === null ? 'Unscored' : `Score: ${percent(mark.score, 0)}`}
            {#if isQuick(mark)}<span class="badge">{QUICK_SCORE}</span>{/if}
          </h2>
          {#if mark.unscored}
            {const gaps = $derived(Object.values(attempt.gaps ?? {}))}
            <Notice tone="warning">
              <p>{mark.unscored}</p>
              {#if gaps.some(({ reply }) => reply)}
                <details>
                  <summary>What the grader replied ({count(gaps.length, 'call')})</summary>
                  {#each gaps as { reply }, index (index)}{#if reply}<pre dir="auto">{reply}</pre>{/if}{/each}
                </details>
              {/if}
              {#if mark.failed}<Retry {run} />{/if}
            </Notice>
          {/if}
          {#if item.kind === 'rubric'}
            <Verdicts {item} {current} bind:quote />
          {:else}
            <TaskTry {run} {item} {current} />
          {/if}
        </div>
      </div>
    </Page>
  {/snippet}
</Loaded>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr));
    gap: 1.5rem 2.5rem;
  }
  .answer {
    margin-top: 1.25rem;
  }
  @media (min-width: 58rem) {
    .answer {
      position: sticky;
      top: 1rem;
    }
    .card {
      max-height: calc(100vh - 5rem);
      overflow-y: auto;
    }
  }
</style>
