// How quick a long history is: npm run bench:window -- history.spec
import { expect, test } from '../e2e/support/app';
import { copyExperiment } from '../e2e/support/long-history';
import { finishedRun, openScreen, QUICK } from '../e2e/support/runs';

test.setTimeout(0);

/** Milliseconds from an action in the page to the first frame after the count is shown. */
function timeUntil(page, count, search?) {
  return page.evaluate(
    async ([wanted, text]) => {
      const { document, requestAnimationFrame } = globalThis;
      const start = performance.now();
      if (text)
        Object.assign(document.querySelector('[type=search]'), { value: text }).dispatchEvent(
          new Event('input'),
        );
      else document.querySelector('nav a[href$="/experiments"]').click();
      const isShown = () =>
        document.querySelector('main').textContent.includes(wanted) &&
        document.querySelector('main .history article');
      while (!isShown()) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return Math.round(performance.now() - start);
    },
    [count, search],
  );
}

test('2,000 runs', async ({ app }) => {
  await app.start();
  await app.addSample('WDBC');
  await finishedRun(app, QUICK);
  await app.quit();
  copyExperiment(app.workspacePath, 1999);
  const page = await app.start();
  for (let visit = 0; visit < 5; visit++) {
    const opening = await timeUntil(page, '2,000 experiments');
    console.log(`Opened in ${opening} ms; searched in ${await timeUntil(page, '1,999 of 2,000', 'copy')} ms`);
    await page.getByRole('searchbox').clear();
    await openScreen(app, 'Models');
    await expect(page.getByText('No saved models yet')).toBeVisible();
  }
});
