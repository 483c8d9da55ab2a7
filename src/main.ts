import './ui/style.css';

if (isSecureContext && location.protocol !== 'file:') {
  document.querySelector('#needs')?.remove();
  import('./ui/start').catch((error: Error) => {
    document.body.textContent = `Locum could not start. Reload the page, or use a recent Chrome, Edge or Firefox. (${error.message})`;
  });
}
