<script lang="ts">
  import Dialog from '../components/Dialog.svelte';
  import Failure from '../components/Failure.svelte';
  import Field from '../components/Field.svelte';
  import { Action } from '../state/action.svelte';

  interface Props {
    title: string;
    name: string;
    submit: string;
    onname(name: string): Promise<unknown>;
    onclose(): void;
  }
  let { title, name, submit, onname, onclose }: Props = $props();
  const action = new Action();

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await action.run(() => onname(name));
    if (!action.error) onclose();
  }
</script>

<Dialog {title} {onclose}>
  <form {onsubmit}>
    <Field label="Name of the case set"><input required dir="auto" bind:value={name} /></Field>
    <Failure of={action} />
    <div class="row">
      <button class="primary" disabled={action.busy}>{submit}</button>
      <button type="button" onclick={onclose}>Cancel</button>
    </div>
  </form>
</Dialog>
