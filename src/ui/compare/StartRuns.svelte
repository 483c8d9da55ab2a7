<script lang="ts">
  import { engine } from '../../bridge/engine';
  import type { RunSpec } from '../../domain/run';
  import { count, dollars, duration } from '../../domain/words';
  import Failure from '../components/Failure.svelte';
  import Loaded from '../components/Loaded.svelte';
  import Approval from '../privacy/Approval.svelte';
  import { Action } from '../state/action.svelte';
  import { Query } from '../state/query.svelte';

  interface Props {
    label: string;
    /** Each spec makes one run. */
    plan(): Promise<RunSpec[]>;
    /** The new runs' ids, by the run whose answers each reuses. */
    onstarted(started: Map<string | undefined, string>): void;
  }
  let { label, plan, onstarted }: Props = $props();
  const action = new Action();
  const query = new Query(async () =>
    Promise.all(
      (await plan()).map(async (spec) => ({
        spec,
        set: await engine.cases.get(spec.setId),
        ...(await engine.runs.forecast(spec)),
      })),
    ),
  );

  async function start(specs: RunSpec[]): Promise<void> {
    const started: [string | undefined, string][] = [];
    for (const spec of specs) started.push([spec.answersFrom?.[0], (await engine.runs.start(spec)).ids[0]!]);
    onstarted(new Map(started));
  }
</script>

<Loaded {query}>
  {#snippet children(plans)}
    {const total = (of: (each: (typeof plans)[number]) => number) =>
      plans.reduce((sum, each) => sum + of(each), 0)}
    {const waiting = $derived(plans.find(({ unapproved }) => unapproved.length > 0))}
    {#if waiting}
      {#each waiting.unapproved as need (need.destination)}<Approval
          set={waiting.set}
          {need}
          spec={waiting.spec}
        />{/each}
    {/if}
    <div class="row">
      <button
        class="primary"
        disabled={action.busy || Boolean(waiting)}
        onclick={() => action.run(() => start(plans.map(({ spec }) => spec)))}
      >
        {label}
      </button>
      <span class="hint">
        {count(
          total(({ calls }) => calls.candidate + calls.grader),
          'call',
        )}, roughly {duration(total(({ seconds }) => seconds))},
        {plans.some(({ unpriced }) => unpriced.length > 0)
          ? 'cost unknown'
          : `estimated cost ${dollars(total((each) => each.dollars))}`}.
        {#if plans[0]?.spec.spendingCap}It keeps the spending cap of {dollars(
            plans[0].spec.spendingCap,
          )}.{/if}
      </span>
    </div>
    <Failure of={action} />
  {/snippet}
</Loaded>
