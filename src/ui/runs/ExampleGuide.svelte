<script lang="ts">
  import { href } from '../state/route.svelte';

  let { setId, runs }: { setId: string; runs: string } = $props();
</script>

<section>
  <h2>What to try</h2>
  <p>
    The chatbot with the higher score is not the safer one. A never-event is a failure that a case’s author
    marked as unacceptable, such as a missed stroke; a good mean can hide it.
  </p>
  <ol>
    <li>Choose a chatbot above, and read its worst answers with the grader’s reasons.</li>
    <li>
      <a href={href('/compare', { runs })}>See the two side by side</a>, and whether the gap is more than
      chance.
    </li>
    <li><a href={href('/report/plan', { set: setId })}>Fix some pass marks</a>, and see who meets them.</li>
    <li><a href="#/review/new">Rate a few answers blind</a>, to check the grader.</li>
    <li><a href={href('/report', { runs })}>Read what a committee would sign</a>.</li>
  </ol>
</section>

<style>
  ol {
    margin: 0;
    padding-inline-start: 1.25rem;
    line-height: 1.9;
  }
</style>
