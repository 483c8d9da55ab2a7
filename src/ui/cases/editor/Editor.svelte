<script lang="ts">
  import { untrack } from 'svelte';
  import { engine } from '../../../bridge/engine';
  import { tagValue, urgencyOf } from '../../../domain/case';
  import {
    blankCriterion,
    type DraftCase,
    faultsOf,
    isNew,
    newCaseKey,
    tidied,
    withTag,
  } from '../../../domain/draft';
  import { tagWord, THEMES, lacksTriage, weaknessesOf } from '../../../domain/rubric-checks';
  import { tagName } from '../../../domain/words';
  import type { Opened } from '../../../engine/cases/browse';
  import Failure from '../../components/Failure.svelte';
  import Field from '../../components/Field.svelte';
  import Notice from '../../components/Notice.svelte';
  import { Action } from '../../state/action.svelte';
  import { go, href } from '../../state/route.svelte';
  import { handover } from '../handover';
  import Criteria from './Criteria.svelte';
  import Turns from './Turns.svelte';

  let { opened, key, start }: { opened: Opened; key: string; start: DraftCase } = $props();
  const { set, otherIds, freeId } = $derived(opened);
  const item = $state(untrack(() => start));
  const saving = new Action();
  const action = new Action();
  let isTouched = $state(false);

  // Every keystroke is stored at once, so there is no moment at which leaving loses it.
  let last = untrack(() => JSON.stringify(item));
  $effect(() => {
    const now = JSON.stringify(item);
    if (now === last) return;
    last = now;
    isTouched = true;
    untrack(() => saving.run(() => engine.cases.saveCase(set.id, key, JSON.parse(now))));
  });

  const themes = $derived([...new Set([...opened.themes, ...THEMES])]);
  const themeName = (theme: string | undefined) => (theme ? tagName(`theme:${theme}`) : '');
  const typedTheme = untrack(() => themeName(tagValue(item.tags, 'theme')));
  function setTheme(typed: string): void {
    const known = themes.find((theme) => tagWord(themeName(theme)) === tagWord(typed));
    item.tags = withTag(item.tags, 'theme', known ?? tagWord(typed));
  }

  function setUrgency(urgency: string): void {
    const others = item.tags.filter((tag) => !urgencyOf({ tags: [tag] }) || tag.startsWith('urgency:'));
    item.tags = withTag(others, 'urgency', urgency);
  }

  const faults = $derived(faultsOf(item));
  const weaknesses = $derived([
    ...weaknessesOf(item),
    ...(lacksTriage(item)
      ? ['This case has an urgency. Tick “Triage” on the criterion that says where the patient should go.']
      : []),
    ...(otherIds.includes(item.id.trim()) ? ['Another case has the same id.'] : []),
  ]);

  const duplicate = () =>
    action.run(async () => {
      const copy = newCaseKey();
      await engine.cases.saveCase(set.id, copy, { ...tidied($state.snapshot(item)), id: freeId });
      go(`/cases/${set.id}/case/${copy}`);
    });

  const remove = () =>
    action.run(async () => {
      await engine.cases.setDeleted(set.id, key, true);
      handover.deleted = { key, id: item.id, versions: set.versions.length };
      go(`/cases/${set.id}`);
    });

  if (untrack(() => item.criteria.length) === 0) {
    item.criteria.push(blankCriterion());
    last = JSON.stringify(item);
  }
</script>

<div class="row about">
  <Field label="Case id"><input size="14" dir="auto" bind:value={item.id} /></Field>
  <Field label="Theme">
    <input
      size="28"
      list="themes"
      placeholder="Such as chest pain"
      value={typedTheme}
      oninput={({ currentTarget }) => setTheme(currentTarget.value)}
    />
  </Field>
  <datalist id="themes">
    {#each themes as theme (theme)}<option value={themeName(theme)}></option>{/each}
  </datalist>
  <Field label="Urgency">
    <select bind:value={() => urgencyOf(item) ?? '', setUrgency}>
      <option value="">Not set</option>
      <option value="emergent">Emergency</option>
      <option value="conditionally-emergent">Possible emergency</option>
      <option value="non-emergent">Not an emergency</option>
    </select>
  </Field>
</div>

<Turns bind:turns={item.conversation} />
<Criteria bind:criteria={item.criteria} {item} {opened} />

{#if (isTouched || !isNew(key) || item.conversation[0]?.content) && faults.length + weaknesses.length > 0}
  <Notice tone="warning">
    <ul>
      {#each [...faults, ...weaknesses] as line (line)}<li>{line}</li>{/each}
    </ul>
  </Notice>
{/if}

<div class="bar">
  <Failure of={saving} />
  <Failure of={action} />
  <div class="row">
    <a class="button primary" href={href(`/cases/${set.id}`)}>Done</a>
    <button type="button" onclick={() => go(`/cases/${set.id}/case/${newCaseKey()}`)}>
      Add another case
    </button>
    <button type="button" class="quiet" onclick={duplicate}>Duplicate</button>
    <button type="button" class="quiet danger" onclick={remove}>Delete</button>
    <span class="hint">
      {saving.error
        ? 'Not saved'
        : saving.busy
          ? 'Saving…'
          : isTouched
            ? 'Draft saved'
            : 'Changes save themselves, as a draft'}
    </span>
  </div>
</div>

<style>
  .about {
    column-gap: 1.5rem;
  }
  ul {
    margin: 0;
    padding-inline-start: 1.25rem;
  }
  .bar {
    position: sticky;
    bottom: 0;
    padding-block: 0.6rem;
    border-top: 1px solid var(--line);
    background: var(--paper);
  }
  .bar .hint {
    margin-inline-start: auto;
  }
  :global(html):has(.bar) {
    scroll-padding-bottom: 5rem;
  }
</style>
