<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { presetOf, PRESETS } from '../../domain/presets';
  import Loaded from '../components/Loaded.svelte';
  import Page from '../components/Page.svelte';
  import { Query } from '../state/query.svelte';
  import Form from './Form.svelte';
  import { ModelForm } from './form.svelte';

  /** Either a stored model's id, or the kind of a new one. */
  let { id, kind, isCopy = false }: { id?: string; kind?: string; isCopy?: boolean } = $props();
  const preset = $derived(PRESETS.find((each) => each.id === kind));

  async function open(): Promise<ModelForm> {
    if (!id) {
      const connection = { provider: preset?.provider ?? '', url: preset?.url ?? '', name: '' };
      return new ModelForm({ id: crypto.randomUUID(), label: '', connection, settings: {} }, preset);
    }
    const [model, hasKey] = await Promise.all([engine.models.get(id), engine.models.hasKey(id)]);
    return new ModelForm(
      isCopy ? { ...model, id: crypto.randomUUID(), label: `${model.label} (copy)` } : model,
      model.connection.url ? presetOf(model.connection) : undefined,
      hasKey ? id : undefined,
    );
  }
  const query = new Query(open, { live: false });
</script>

<Page
  title={id ? `${isCopy ? 'Copy' : 'Edit'} a model` : `Add a model: ${preset?.label ?? 'on this device'}`}
  lead={id && !isCopy ? 'Runs that have already started keep the settings that they began with.' : undefined}
  back={id ? { href: '#/models', label: 'Models' } : { href: '#/models/new', label: 'Kinds of model' }}
>
  <Loaded {query}>
    {#snippet children(form)}<Form {form} />{/snippet}
  </Loaded>
</Page>
