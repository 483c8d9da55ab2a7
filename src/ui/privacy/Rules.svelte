<script lang="ts">
  import { policy } from '../../bridge/policy';
  import type { Origins } from '../../domain/policy';
  import { destinationName } from '../../domain/privacy';

  const listed = (origins: Origins, any: string): string =>
    origins === 'any' ? any : origins.map(destinationName).join(', ') || 'None';
</script>

<section>
  <h2>Your organisation’s policy</h2>
  <p class="hint">
    Whoever hosts Locum sets these limits in policy.json, and they cannot be changed here.
    {#if policy.contact}Ask {policy.contact}.{/if}
  </p>
  <dl class="facts">
    <dt>Remote destinations</dt>
    <dd>{listed(policy.destinations, 'Any')}</dd>
    <dt>Of those, for private cases</dt>
    <dd>{listed(policy.privateDestinations, 'Any that you approve')}</dd>
    <dt>Servers on this computer</dt>
    <dd>{policy.loopback ? 'Allowed' : 'Not allowed'}</dd>
    <dt>Model downloads from</dt>
    <dd>{listed(policy.downloads, 'Anywhere')}</dd>
  </dl>
</section>
