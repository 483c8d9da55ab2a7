<script lang="ts">
  interface Props {
    label: string;
    hint?: string;
    multiple?: boolean;
    onfiles(files: File[]): void;
  }
  let { label, hint, multiple = false, onfiles }: Props = $props();
  let over = $state(false);

  function take(files: FileList | null | undefined): void {
    if (files?.length) onfiles([...files].slice(0, multiple ? undefined : 1));
  }
</script>

<label
  class={{ over }}
  ondragover={(event) => {
    event.preventDefault();
    over = true;
  }}
  ondragleave={() => (over = false)}
  ondrop={(event) => {
    event.preventDefault();
    over = false;
    take(event.dataTransfer?.files);
  }}
>
  <input
    class="visually-hidden"
    type="file"
    {multiple}
    onchange={({ currentTarget }) => {
      take(currentTarget.files);
      currentTarget.value = '';
    }}
  />
  <strong>{label}</strong>
  {#if hint}<span class="hint">{hint}</span>{/if}
</label>

<style>
  label {
    position: relative;
    display: grid;
    gap: 0.25rem;
    margin-block: 0.75rem;
    padding: 1.75rem 1rem;
    border: 1px dashed var(--edge);
    border-radius: var(--radius);
    text-align: center;
    cursor: pointer;
  }
  label:hover,
  .over {
    border-color: var(--accent);
    background: var(--panel);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  strong {
    color: var(--accent);
    font-weight: 600;
  }
</style>
