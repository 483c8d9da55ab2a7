<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { unitOf } from '../../domain/review/forms';
  import { MOST_NAME } from '../../domain/review/review';
  import { count, number } from '../../domain/words';
  import type { Overview } from '../../engine/review/read';
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import Form from '../privacy/Form.svelte';
  import { saveFile } from '../privacy/save-file';
  import { Action } from '../state/action.svelte';
  import { go } from '../state/route.svelte';
  import Merge from './Merge.svelte';
  import SendBack from './SendBack.svelte';

  let { review }: { review: Overview } = $props();
  const { id, origin, shares, raters, form, passphrase } = $derived(review);
  const action = new Action();
  let joining = $state<number>();
  let name = $state('');
  let isPacked = $state(false);

  async function join(): Promise<void> {
    go(`/review/${id}/rate/${await engine.review.join(id, joining!, name)}`);
  }

  async function savePack(share: number): Promise<void> {
    const about = { what: 'Review pack', setId: origin!.set.id };
    await saveFile(
      await engine.review.pack(id, share),
      `review-pack-${id.slice(0, 4)}-share-${share + 1}.age`,
      about,
    );
    isPacked = true;
  }
</script>

<p>
  {origin
    ? 'Each reviewer takes a share, on this computer or from an encrypted pack on their own.'
    : 'Rate the answers one at a time, then send your ratings back.'}
  Ratings are saved as they are given, so it is safe to stop and come back.
</p>
<div class="shares">
  {#each shares as size, share (share)}
    {const own = $derived(raters.filter((rater) => rater.share === share))}
    {#if size > 0}
      <div class="card" role="group" aria-label="Share {share + 1}">
        <h2>
          Share {share + 1}
          <span class="hint">{count(size, unitOf(form))}</span>
        </h2>
        {#each own as rater (rater.id)}
          <div class="row spread">
            <span>
              <strong><bdi>{rater.name}</bdi></strong>
              <span class="hint">
                {number(rater.rated)} of {number(size)} rated{rater.skipped
                  ? `, ${number(rater.skipped)} skipped`
                  : ''}{rater.remote ? ', from a pack' : ''}
              </span>
            </span>
            {#if !rater.remote}{const isOpen = $derived(rater.rated + rater.skipped < size)}
              <a class={['button', { primary: isOpen }]} href="#/review/{id}/rate/{rater.id}">
                {isOpen ? 'Continue' : 'Open'}
              </a>
            {/if}
          </div>
          <progress aria-label="{rater.name}’s progress" value={rater.rated + rater.skipped} max={size}
          ></progress>
        {/each}
        <div class="row">
          <button class={own.length > 0 ? 'quiet' : 'primary'} onclick={() => (joining = share)}>
            {own.length > 0 ? 'Add another reviewer' : 'Start rating'}
          </button>
          {#if origin}
            <button
              class={{ quiet: own.length > 0 }}
              disabled={action.busy}
              onclick={() => action.run(() => savePack(share))}
            >
              Save a pack
            </button>
          {/if}
        </div>
      </div>
    {/if}
  {/each}
</div>
{#if action.busy}<p class="muted" role="status">Encrypting the pack…</p>{/if}
<Failure of={action} />

{#if !origin && raters.length > 0}
  <SendBack {id} />
{:else if origin && passphrase}
  <section>
    <h2>Packs</h2>
    <p>
      A pack holds its share’s cases and answers, encrypted, with no model’s name and no verdict. The reviewer
      opens it in Locum under Review. Give them the passphrase by another route than the file.
    </p>
    <details open={isPacked}>
      <summary>The packs’ passphrase</summary>
      <code>{passphrase}</code>
    </details>
    <Merge {id} />
  </section>
{/if}

{#if joining !== undefined}
  <Dialog title="Who is rating?" onclose={() => (joining = undefined)}>
    <Form
      submit="Start"
      ready={Boolean(origin || name.trim())}
      onsubmit={join}
      oncancel={() => (joining = undefined)}
    >
      <Field
        label="Your name or initials"
        hint={origin
          ? 'Leave it empty to go by a number. A name is stored under a passphrase.'
          : 'It goes back with your ratings.'}
      >
        <input maxlength={MOST_NAME} autocomplete="off" bind:value={name} />
      </Field>
    </Form>
  </Dialog>
{/if}

<style>
  .shares {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr));
    gap: 1rem;
  }
  .card > .row:last-child {
    margin-top: 0.75rem;
  }
  code {
    font-size: 1.25rem;
    user-select: all;
  }
</style>
