/** Whether the app itself is stored on this computer. */
class Offline {
  isReady = $state(false);
  hasUpdate = $state(false);
  /** Set while the browser offers to install the app. */
  install = $state<() => void>();

  constructor() {
    addEventListener('beforeinstallprompt', (event) => {
      this.install = () => {
        this.install = undefined;
        void (event as Event & { prompt(): Promise<unknown> }).prompt();
      };
    });
  }

  /** A browser may refuse, as in a private window. Locum then works online alone, and says so. */
  async prepare(): Promise<void> {
    const registration = await navigator.serviceWorker.register('service.js');
    const look = (): void => void (this.hasUpdate = Boolean(registration.waiting && registration.active));
    const watch = (): void => registration.installing?.addEventListener('statechange', look);
    registration.addEventListener('updatefound', watch);
    watch();
    look();
    await navigator.serviceWorker.ready;
    this.isReady = true;
  }
}

export const offline = new Offline();
