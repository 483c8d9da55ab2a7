<script lang="ts">
  import { engine } from '../../bridge/engine';
  import Field from '../components/Field.svelte';
  import { Query } from '../state/query.svelte';
  import type { ModelForm } from './form.svelte';
  import { priceLine } from './words';

  let { form }: { form: ModelForm } = $props();
  const listed = new Query(() => engine.models.listPrices(form.model), { live: false });
  const FIELDS = [
    ['input', 'Input', true],
    ['output', 'Output', true],
    ['cachedInput', 'Cached input', false],
    ['cacheWrite', 'Cache writes', false],
  ] as const;

  function startFromList(): void {
    if (form.ownPrices) form.prices = { ...listed.value };
  }
</script>

<details>
  <summary>Prices: {form.ownPrices ? 'your own' : priceLine(listed.value).toLowerCase()}</summary>
  <p class="hint">
    In US dollars per million tokens, for forecasts, spend and the spending cap. List prices come with Locum,
    and may be out of date or differ from your contract.
  </p>
  <label class="choice">
    <input type="checkbox" bind:checked={form.ownPrices} onchange={startFromList} /> Use my own prices
  </label>
  {#if form.ownPrices}
    <div class="row">
      {#each FIELDS as [name, label, required] (name)}
        <Field {label}>
          <input
            type="number"
            min="0"
            step="any"
            {required}
            placeholder={required ? '' : 'As input'}
            bind:value={form.prices[name]}
          />
        </Field>
      {/each}
    </div>
  {/if}
</details>
