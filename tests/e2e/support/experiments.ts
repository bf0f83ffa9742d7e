import { runJson } from '../../../main/cli/run-json';
import { expect } from './app';

export const TRAINING = { timeout: 200_000 };

export const shownExperiment = (app) => ({
  experimentId: Number(/experiments\/(\d+)/.exec(app.page.url())[1]),
});

const TAB_OF = {
  Performance: ['Test set', 'Cross-validation', 'Curves', 'Over time', 'Sites', 'Subgroups'],
  Features: ['Equation', 'Number of features', 'Values by class', 'Selection', 'All features'],
  Cases: ['Errors', 'Suggestions'],
  Details: ['Training', 'Pareto front', 'Settings'],
};

/** A tab of a run, or one of the views under it. */
export async function openTab(app, view) {
  const name = Object.keys(TAB_OF).find((tab) => TAB_OF[tab].includes(view)) ?? view;
  await app.page.getByRole('tab', { name, exact: true }).click();
  await expect(app.page.getByRole('tab', { name, exact: true })).toHaveAttribute('aria-selected', 'true');
  if (view !== name) {
    const button = app.page
      .getByRole('group', { name: 'Show' })
      .getByRole('button', { name: view, exact: true });
    // A tab with one view has no list of them.
    if (view !== 'Errors' || (await button.count()) > 0) await button.click();
  }
  return app.page.getByRole('tabpanel', { name });
}

/** Fills in Advanced. A choice is given as `{ label }`. */
export async function setAdvanced(app, settings) {
  const advanced = app.page.locator('details', { has: app.page.getByText(/^\s*Advanced/) });
  if ((await advanced.getAttribute('open')) === null) await advanced.locator('summary').click();
  for (const [name, value] of Object.entries(settings)) {
    const control = advanced.getByLabel(new RegExp(`^\\s*${name}`)).first();
    await (typeof value === 'object' ? control.selectOption(value) : control.fill(String(value)));
    await control.blur();
  }
}

/** A run in the names of the command line's JSON, which are documented. */
export async function resultOf(app, run) {
  return runJson(await app.call('experiments/result', run), await app.call('experiments/ids', run));
}

export async function awaitResult(app) {
  await expect(app.page.getByRole('tab', { name: 'Summary' })).toBeVisible(TRAINING);
  return resultOf(app, shownExperiment(app));
}

export async function runToResult(app) {
  await app.button('Run').click();
  return awaitResult(app);
}

/** A chart counts as drawn once more than its axes are: some of its pixels have a colour, or some of its shapes are data. */
export async function expectDrawn(app, ...names) {
  const hasData = (plot) => {
    if (plot.tagName === 'svg') return plot.querySelector('path:has(title), path:not([fill=none])') !== null;
    const { data } = plot.getContext('2d').getImageData(0, 0, plot.width, plot.height);
    return data.filter((red, i) => i % 4 === 0 && Math.abs(red - data[i + 2]) > 70).length > 100;
  };
  for (const name of names)
    await expect
      .poll(() => app.page.getByRole('img', { name }).first().evaluate(hasData), { message: name })
      .toBe(true);
}

export async function duplicate(app) {
  await app.link('Duplicate and edit').click();
}

/** What a run opens with, the words in its picture included, can be read in a minute. */
export async function expectShortSummary(app) {
  const words = (await app.page.getByRole('tabpanel', { name: 'Summary' }).innerText()).trim().split(/\s+/);

  expect(words.length, words.join(' ')).toBeLessThanOrEqual(150);
  expect(await app.page.getByRole('tab').count()).toBeLessThanOrEqual(5);
}

export const showAnswers = (app) => app.page.getByText('Figures and answers').click();
