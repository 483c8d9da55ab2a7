<script lang="ts">
  import { engine } from '../../../bridge/engine';
  import { blankCriterion, type DraftCase, type DraftCriterion } from '../../../domain/draft';
  import type { Opened } from '../../../engine/cases/browse';
  import CriterionCard from './CriterionCard.svelte';
  import Suggest from './Suggest.svelte';

  interface Props {
    criteria: DraftCriterion[];
    item: DraftCase;
    opened: Opened;
  }
  let { criteria = $bindable(), item, opened }: Props = $props();
  let meant = $derived(opened.meant);
  let removed = $state.raw<[number, DraftCriterion]>();
  let added = $state<number>();

  function confirm(text: string): Promise<void> {
    meant = [...meant, text];
    return engine.cases.confirmMeant(opened.set.id, [text]);
  }

  function undo([index, criterion]: [number, DraftCriterion]): void {
    criteria.splice(index, 0, criterion);
    removed = undefined;
  }
</script>

<section>
  <h2>Criteria</h2>
  <p class="hint">
    One thing each. <b>Critical</b>: missing it, or doing it if it is a “must not”, is a never-event.
    <b>Triage</b>: it decides whether the patient was sent to the right level of care.
    <b>Axis</b>: the quality that it tests, such as accuracy. Results are broken down by it.
  </p>
  {#each criteria as criterion, index (criterion)}
    <CriterionCard
      bind:criterion={criteria[index]!}
      number={index + 1}
      focused={index === added}
      isMeant={meant.includes(criterion.text)}
      onmeant={() => confirm(criterion.text)}
      onremove={() => (removed = [index, criteria.splice(index, 1)[0]!])}
    />
  {/each}
  <div class="row">
    <button type="button" onclick={() => (added = criteria.push(blankCriterion()) - 1)}>
      Add a criterion
    </button>
    <Suggest
      set={opened.set}
      {item}
      ondraft={(drafted) => (criteria = [...criteria.filter(({ text }) => text.trim()), ...drafted])}
    />
    {#if removed}<button type="button" class="quiet" onclick={() => undo(removed!)}>
        Bring back the removed criterion
      </button>{/if}
  </div>
</section>

<style>
  section {
    margin-block: 1.25rem;
  }
  p {
    max-width: none;
  }
</style>
