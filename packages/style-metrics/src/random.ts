/** Park and Miller's generator of numbers in (0, 1). */
export function lehmer(seed: number): () => number {
  let state = ((Math.abs(seed) + 1) * 69_621) % 2_147_483_647 || 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
