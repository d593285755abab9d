// A task of one's own. Text from scanned contracts loses spaces, so the model learns to put them back.

/** @type {import('@kba/ssl-noise').Task} */
export default {
  name: 'run-together',
  // Draw only from `random`, so that a run can be repeated and resumed.
  apply({ text }, random) {
    const input = text.replace(/ /g, (space) => (random() < 0.15 ? '' : space));
    return input === text ? undefined : { input, target: text };
  },
};
