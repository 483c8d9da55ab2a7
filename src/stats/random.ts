import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform numbers from 0 up to 1, the same for the same 32-bit seed. */
export function seeded(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  // Without the jump, the first draws are nearly the same for every small seed.
  generator.jump();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** A copy in random order (Fisher–Yates). */
export function shuffled<T>(items: readonly T[], seed: number): T[] {
  const random = seeded(seed);
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [order[last], order[pick]] = [order[pick]!, order[last]!];
  }
  return order;
}
