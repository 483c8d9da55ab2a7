<script lang="ts">
  import { onDestroy } from 'svelte';
  import { engine } from '../../bridge/engine';
  import type { Tested } from '../../engine/models/edit';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import { Action } from '../state/action.svelte';
  import { go } from '../state/route.svelte';
  import DeviceForm from './device/DeviceForm.svelte';
  import type { ModelForm } from './form.svelte';
  import Prices from './Prices.svelte';
  import Server from './Server.svelte';
  import Settings from './Settings.svelte';
  import TestResult from './TestResult.svelte';

  let { form }: { form: ModelForm } = $props();
  const [testing, saving] = [new Action(), new Action()];
  let last = $state.raw<{ of: string; result: Tested['result'] }>();
  let element: HTMLFormElement;

  const typed = $derived(JSON.stringify([form.connection, form.settings, form.key, form.keepsKey]));

  async function test(): Promise<void> {
    const [draft, of] = [form.whole(), typed];
    last = saving.error = undefined;
    const { listed, result } = await engine.models.test(draft);
    const { url, name } = draft.model.connection;
    if (listed) form.listing = { url, models: listed };
    if ('reply' in result) form.tested = { name, version: result.reply.version };
    last = { of, result };
  }

  function save(event: SubmitEvent): void {
    event.preventDefault();
    testing.error = undefined;
    void saving.run(async () => {
      await engine.models.saveDraft(form.whole());
      go('/models');
    });
  }

  // The browser cannot point at a wrong value that is folded away.
  const unfold = ({ target }: Event): void =>
    (target as Element).closest('details')?.setAttribute('open', '');

  function reveal(outcome: HTMLElement): void {
    if (last || testing.error || saving.error) outcome.scrollIntoView({ block: 'nearest' });
  }

  const stop = (): void => void engine.models.cancel(form.id);
  onDestroy(stop);
</script>

<form bind:this={element} onsubmit={save} oninvalidcapture={unfold} autocomplete="off" spellcheck="false">
  {#if form.preset}
    <Server {form} preset={form.preset} />
  {:else}
    <DeviceForm bind:connection={form.connection} />
  {/if}
  <Field label="Name in Locum" hint="How it appears in results and reports.">
    <input type="text" maxlength="80" dir="auto" placeholder={form.connection.name} bind:value={form.label} />
  </Field>
  <Settings {form} />
  {#if form.url}<Prices {form} />{/if}

  <div class="row">
    <button
      type="button"
      onclick={() => (testing.busy ? stop() : element.reportValidity() && testing.run(test))}
    >
      {testing.busy ? 'Stop the test' : form.preset ? 'Test the connection' : 'Test the model'}
    </button>
    <button class="primary" disabled={saving.busy}>Save the model</button>
    <span class="hint">
      {testing.busy ? 'Waiting for a reply…' : 'A test asks for one word. No case is sent.'}
    </span>
  </div>
  <div role="status" {@attach reveal}>
    {#if last?.of === typed}<TestResult result={last.result} settings={form.model.settings} />{/if}
    <Failure of={testing} />
    <Failure of={saving} />
  </div>
</form>

<style>
  form {
    max-width: 40rem;
  }
  [role='status'] {
    scroll-margin-bottom: 1rem;
  }
  .row {
    margin-top: 1.25rem;
  }
</style>
