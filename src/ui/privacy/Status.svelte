<script lang="ts"></script>

<a class="small" href="#/privacy">Privacy</a>
