/** The encodings of Vaswani et al. 2017, §3.5, for `count` positions from `first`: [count, hidden]. */
export function sinusoids(first: number, count: number, hidden: number): Float32Array {
  return new Float32Array(count * hidden).map((_, i) => {
    const [position, channel] = [first + Math.floor(i / hidden), i % hidden];
    const angle = position / 10_000 ** ((channel - (channel % 2)) / hidden);
    return channel % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
}
