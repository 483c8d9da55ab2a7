<script lang="ts">
  import { engine } from '../../bridge/engine';
  import { messageOf } from '../../domain/errors';
  import { count, number } from '../../domain/words';
  import type { Merged } from '../../engine/review/packs';
  import FileDrop from '../components/FileDrop.svelte';
  import Notice from '../components/Notice.svelte';

  let { id }: { id: string } = $props();
  let outcomes = $state<{ tone: 'good' | 'warning' | 'danger'; text: string }[]>([]);
  let waiting = $state(0);

  function described({ names, added, known, refused, namesakes }: Merged): (typeof outcomes)[number] {
    const sentences = [
      `${names.join(', ') || 'Nobody'}: ${count(added, 'rating')} merged, ${number(known)} here already.`,
      refused > 0 &&
        `${count(refused, 'rating was', 'ratings were')} left out, because the case has changed or was purged.`,
      namesakes.length > 0 &&
        `${namesakes.join(', ')} was a reviewer here already. One name counts as one person, with their latest rating of each answer.`,
    ];
    return {
      tone: refused + namesakes.length > 0 ? 'warning' : 'good',
      text: sentences.filter(Boolean).join(' '),
    };
  }

  async function merge(files: File[]): Promise<void> {
    outcomes = [];
    waiting += files.length;
    for (const file of files) {
      const failed = (error: unknown) => ({
        tone: 'danger' as const,
        text: `${file.name}: ${messageOf(error)}`,
      });
      const outcome = await engine.review.merge(id, file).then(described, failed);
      outcomes.push(outcome);
      waiting--;
    }
  }
</script>

<FileDrop
  label="Merge ratings that came back"
  hint="Choose the files or drop them here. Merging one twice changes nothing."
  multiple
  onfiles={merge}
/>
<div role="status">
  {#each outcomes as { tone, text }, n (n)}<Notice {tone}>{text}</Notice>{/each}
  {#if waiting > 0}<p class="muted">Merging…</p>{/if}
</div>
