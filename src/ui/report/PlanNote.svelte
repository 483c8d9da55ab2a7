<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunSpec } from '../../domain/run';
  import { date } from '../../domain/words';
  import Notice from '../components/Notice.svelte';
  import { Query } from '../state/query.svelte';
  import { href, route } from '../state/route.svelte';
  import Needs from './Needs.svelte';

  /** `spec` is the run being set up, once it is complete enough to say which cases it takes. */
  let { setId, spec }: { setId: string; spec?: RunSpec } = $props();
  const query = new Query(() => engine.report.prospects(setId, spec));
  // The plan's screen hands these back, so that the choices made so far are not lost.
  const link = $derived(
    href('/report/plan', {
      ...Object.fromEntries(route.query),
      ...(spec && { models: spec.candidates.map(({ id }) => id).join(), answers: spec.answersFrom?.join() }),
      set: setId,
    }),
  );
</script>

{#if query.value}
  <section aria-label="Pass marks">
    <h2>Pass marks</h2>
    <p class="hint">Fixed on {date(query.value.plan.fixedAt)}. <a href={link}>See the plan</a></p>
    <Needs {setId} needs={query.value.needs} brief />
  </section>
{:else if query.value === null}
  <Notice>
    <p>
      <a href={link}>Fix your pass marks first</a>, if this run is to decide something. The report will then
      show that the bar was set before the results were known.
    </p>
  </Notice>
{/if}
