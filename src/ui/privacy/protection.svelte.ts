/** The request for a passphrase, which any action may raise. */
class Protection {
  /** Set while the user is being asked. */
  answer = $state<(isProtected: boolean) => void>();

  ask(): Promise<boolean> {
    return new Promise((resolve) => {
      this.answer = (isProtected) => {
        this.answer = undefined;
        resolve(isProtected);
      };
    });
  }
}

export const protection = new Protection();
