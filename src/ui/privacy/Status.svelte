<a class="small" href="#/privacy">Privacy</a>
