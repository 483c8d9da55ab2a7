<script lang="ts">
  import { proxy } from 'comlink';
  import { onMount } from 'svelte';
  import { engine } from '../../bridge/engine';
  import type { Model } from '../../domain/model';
  import { count } from '../../domain/words';
  import type { Checked } from '../../engine/models/check';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Notice from '../components/Notice.svelte';
  import { Action } from '../state/action.svelte';
  import { roughly } from './words';

  let { model, onclose }: { model: Model; onclose(): void } = $props();
  const action = new Action();
  let progress = $state<{ done: number; total: number }>();
  let result = $state.raw<Checked>();

  const said = (met: boolean | null): string => (met === null ? 'No verdict' : met ? 'Met' : 'Not met');

  onMount(() => {
    const { id } = model;
    const onProgress = proxy((done: number, total: number) => void (progress = { done, total }));
    void action.run(async () => (result = await engine.models.check(id, onProgress)));
    return () => void engine.models.cancel(id);
  });
</script>

<Dialog title="Check of {model.label}" {onclose}>
  <div role="status">
    {#if result}
      {const {
        items,
        check: { right },
        speed,
        secondsEach,
      } = $derived(result)}
      {const unread = $derived(items.filter(({ met }) => met === null).length)}
      <Notice tone={right === items.length ? 'good' : 'warning'}>
        <b>{right} of {items.length} right.</b>
        {#if right === items.length}
          It is not guessing. Real cases are harder, so have clinicians check a sample under Review.
        {:else}
          Do not trust it as a grader: these items are plain, and guessing gets about half.
          {#if unread}{count(unread, 'reply', 'replies')} had no readable verdict.{/if}
          It can still be a candidate.
        {/if}
      </Notice>
      <p>
        A verdict took about {roughly(secondsEach)} s. The model reads about {roughly(speed.read)} tokens a second
        and writes about {roughly(speed.write)}. Locum uses this to say how long a run will take.
      </p>
    {:else if action.busy}
      <p>
        The model is grading a few plain items of Locum’s own, whose verdicts are known. None of your cases is
        sent.
      </p>
      <progress aria-label="Items graded" value={progress?.done ?? 0} max={progress?.total ?? 1}></progress>
    {/if}
  </div>
  <Failure of={action} />
  {#if result}
    <details>
      <summary>The items (model-written)</summary>
      <ol>
        {#each result.items as { answer, criterion, expected, met, reason } (criterion)}
          <li>
            <span class={['badge', met === expected ? 'good' : 'danger']}>
              {met === expected ? 'Right' : met === null ? 'Unread' : 'Wrong'}
            </span>
            {criterion}
            <div class="hint">Answer: “{answer}”</div>
            <div class="hint">
              Known: {said(expected)}. The model: {said(met)}. <bdi>{reason.slice(0, 300)}</bdi>
            </div>
          </li>
        {/each}
      </ol>
    </details>
  {/if}
  <button type="button" onclick={onclose}>{action.busy ? 'Stop' : 'Close'}</button>
</Dialog>

<style>
  progress {
    margin-bottom: 1rem;
  }
  li {
    margin-bottom: 0.6rem;
  }
</style>
