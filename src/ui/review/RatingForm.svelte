<script lang="ts">
  import { UNSURE } from '../../domain/review/forms';
  import { MOST_COMMENT } from '../../domain/review/review';
  import Failure from '../components/Failure.svelte';
  import SheetView from './SheetView.svelte';
  import type { RatingSession } from './rating-session.svelte';

  let { session }: { session: RatingSession } = $props();
  const shown = $derived(session.shown!);
  let panel: HTMLElement;
  let comment = $state<HTMLElement>();

  /** Focus follows the cursor, so that a screen reader reads the question that the keys will answer. */
  function followCursor(): void {
    const target =
      panel.querySelectorAll('fieldset')[session.cursor] ?? panel.querySelector<HTMLElement>('.primary');
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: 'nearest' });
  }
  $effect(() => {
    void shown;
    followCursor();
  });
  // On a narrow screen the form is below the case, which is to be read first.
  $effect(() => {
    void shown;
    scrollTo(0, 0);
  });

  function choose(question: number, choice: number): void {
    if (choice < (shown.questions[question]?.options.length ?? -Infinity)) session.choose(question, choice);
    followCursor();
  }

  const save = (): unknown => (session.isComplete ? session.finish('rated') : ask());
  const undo = (): unknown => session.done.length > 0 && session.undo();

  function ask(): void {
    session.cursor = shown.choices.indexOf(null);
    followCursor();
  }

  const KEYS: Record<string, () => unknown> = {
    1: () => choose(session.cursor, 0),
    2: () => choose(session.cursor, 1),
    3: () => choose(session.cursor, 2),
    u: () => choose(session.cursor, UNSURE),
    s: () => session.finish('skipped'),
    z: undo,
    c: () => comment?.focus(),
    arrowup: () => session.step(-1),
    arrowdown: () => session.step(1),
    enter: save,
  };

  function onkeydown(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    // On a French keyboard, the digit keys give other signs.
    const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === comment) {
      if (key !== 'escape' && (key !== 'enter' || event.shiftKey)) return;
      event.preventDefault();
      return followCursor();
    }
    const isTheirs =
      key === 'enter' ? target.closest('a, button') : key.startsWith('arrow') && target.closest('.sheet');
    if (!Object.hasOwn(KEYS, key) || isTheirs) return;
    event.preventDefault();
    // A key that is held down must not rate or skip one answer after another.
    if (!event.repeat || key.startsWith('arrow')) KEYS[key]!();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class={['panel', { pair: shown.sheet.answers.length > 1 }]} tabindex="-1" bind:this={panel} {onkeydown}>
  {#key shown.item}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="sheet" role="region" aria-label="The case" tabindex="0">
      <SheetView sheet={shown.sheet} />
    </div>
    <div class="form">
      <div class="questions">
        {#each shown.questions as { text, hint, options }, n (n)}
          <fieldset class={{ current: session.cursor === n }} tabindex="-1">
            <legend dir="auto">
              {text}{#if hint}<span class="hint">{hint}</span>{/if}
            </legend>
            <div class="row">
              {#each [...options.entries(), [UNSURE, 'Unsure'] as const] as [choice, label] (choice)}
                {const key = $derived(choice === UNSURE ? 'U' : String(choice + 1))}
                <button aria-pressed={shown.choices[n] === choice} onclick={() => choose(n, choice)}>
                  <kbd aria-hidden="true">{shown.choices[n] === choice ? '✓' : key}</kbd>{label}
                </button>
              {/each}
            </div>
          </fieldset>
        {/each}
      </div>
      <textarea
        rows="1"
        dir="auto"
        aria-label="Comment"
        placeholder="Comment, if you wish (press C)"
        maxlength={MOST_COMMENT}
        bind:this={comment}
        bind:value={
          () => shown.comment,
          (text) => {
            shown.comment = text;
            session.keepDraft();
          }
        }></textarea>
      <Failure of={session} />
      <div class="row">
        <button class="primary" aria-disabled={!session.isComplete} onclick={save}>
          <kbd aria-hidden="true">Enter</kbd>Save and next
        </button>
        <button onclick={() => session.finish('skipped')}><kbd aria-hidden="true">S</kbd>Skip</button>
        <button disabled={session.done.length === 0} onclick={undo}>
          <kbd aria-hidden="true">Z</kbd>Undo
        </button>
      </div>
    </div>
  {/key}
</div>

<style>
  .panel {
    display: grid;
    gap: 1.25rem;
  }
  .form {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    min-height: 0;
  }
  @media (min-width: 56rem) {
    .panel {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) 31rem;
      height: max(24rem, 100dvh - 8rem);
      margin-bottom: -3.5rem;
    }
    .pair {
      grid-template-columns: minmax(0, 1fr) 26rem;
    }
    .sheet,
    .questions {
      position: relative;
      overflow-y: auto;
    }
  }
  fieldset {
    margin: 0;
    padding: 0.45rem 0.6rem;
    border-inline-start: 3px solid transparent;
    scroll-margin-block: 4rem;
  }
  .current {
    border-color: var(--accent);
    background: var(--panel);
  }
  legend {
    float: inline-start;
    width: 100%;
    font-weight: 500;
    line-height: 1.35;
    white-space: pre-line;
  }
  legend .hint {
    margin-inline-start: 0.5rem;
  }
  fieldset .row {
    clear: both;
    gap: 0.35rem;
  }
  fieldset button {
    min-height: 2rem;
    padding-inline: 0.45rem 0.6rem;
    font-size: 0.875rem;
  }
  fieldset button[aria-pressed='true']:enabled {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--paper);
  }
  textarea {
    flex: none;
    max-height: 7rem;
    field-sizing: content;
  }
  [aria-disabled='true'] {
    opacity: 0.55;
  }
  kbd {
    min-width: 1.2rem;
    padding-inline: 0.25rem;
    border: 1px solid color-mix(in srgb, currentColor 45%, transparent);
    border-radius: 4px;
    font: inherit;
    font-size: 0.75rem;
  }
</style>
