import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { scratchFile } from '../support/cli';

const FEATURES = 150;
const FACTORS = 12;
const INFORMATIVE_FACTORS = 4;

/** Like image features: families of noisy copies of a few factors, some of which differ by class. */
export function syntheticTable(labelled, unlabelled) {
  const random = createRandom(1, 'scale');
  const lines = range(labelled + unlabelled).map((row) => {
    const ill = random() < 0.4;
    const factors = range(FACTORS).map((factor) =>
      normal(random, ill && factor < INFORMATIVE_FACTORS ? 1.4 : 0),
    );
    const features = range(FEATURES).map((j) => normal(random, factors[j % FACTORS]).toFixed(3));
    return [...features, row >= labelled ? '' : ill ? 'melanoma' : 'benign'].join();
  });
  const header = [...range(FEATURES).map((j) => `feature_${j + 1}`), 'diagnosis'];
  return scratchFile('synthetic.csv', [header, ...lines].join('\n'));
}
