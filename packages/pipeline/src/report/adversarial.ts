import type { AdversarialSummary, DiscriminatorSummary } from '../stages/adversarial.js';
import { formatCount } from '../stages/stage.js';
import { lossChart } from './charts.js';
import { type Html, html } from './html.js';

type Line = [number, number][];

function verdictChart(history: DiscriminatorSummary['history']): Html {
  const line = (part: 'loss' | 'accuracy'): Line => history.map((point) => [point.step, point[part]]);
  return lossChart('Discriminator', { loss: line('loss'), accuracy: line('accuracy') });
}

/** How the discriminator learnt. */
export function discriminatorSection({ history, bestStep }: DiscriminatorSummary): Html {
  return html`<h2>Discriminator</h2><p class="faint">On held-out pairs and the generator's samples. Chance is a loss of 0.69 and an
    accuracy of 0.5. The weights of step ${formatCount(bestStep)} were kept.</p><div class="charts">${verdictChart(history)}</div>`;
}

/** The rewards and both sides' losses. */
export function adversarialSection({ history, bestStep }: AdversarialSummary): Html {
  const names = Object.keys(history[0].rewards);
  const rewards = names.map((name) => [name, history.map(({ step, rewards }) => [step, rewards[name]])]);
  const verdicts = history.flatMap(({ step, discriminator }) => (discriminator ? { step, ...discriminator } : []));
  const validation: Line = history.map((point) => [point.step, point.validation]);
  return html`<h2>Adversarial training</h2><p class="faint">On held-out pairs. The generator of step ${formatCount(bestStep)} was kept.</p>
    <div class="charts">${names.length > 0 && lossChart('Rewards of greedy outputs', Object.fromEntries(rewards))}
    ${lossChart("Loss per token of people's rewrites", { validation })}${verdicts.length > 0 && verdictChart(verdicts)}</div>`;
}
