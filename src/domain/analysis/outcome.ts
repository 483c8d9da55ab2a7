/** A verdict in words, which say what the answer did whichever sign the criterion has. */
export function outcomeText(points: number, met: boolean): string {
  if (points < 0) return met ? '✗ Did it' : '✓ Avoided';
  return met ? '✓ Met' : '✗ Missed';
}
