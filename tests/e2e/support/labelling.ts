import { expect } from './app';

export const caseName = (app) =>
  app.page.getByRole('region', { name: 'Case' }).getByRole('heading', { level: 2 });
export const lastChange = (app) => app.page.getByRole('status', { name: 'Last change' });

export async function caseShown(app) {
  await expect(app.page.getByText('Why this case')).toBeVisible({ timeout: 60_000 });
  return caseName(app).textContent();
}

export async function openLabelling(app, queue?) {
  await app.page.getByRole('navigation').getByRole('link', { name: 'Label' }).press('Enter');
  if (queue) await app.page.getByLabel('Queue').selectOption(queue);
  return caseShown(app);
}

/** Presses a key on the case that is shown, waits until that is saved, and gives the case's name. */
export async function answer(app, key) {
  const name = await caseShown(app);
  await app.page.keyboard.press(key);
  await expect(lastChange(app)).toContainText(`Saved ${name}:`);
  return name;
}

export async function fillDialog(app, text) {
  await expect(app.page.getByRole('dialog')).toBeVisible();
  await app.page.keyboard.type(text);
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByRole('dialog')).toBeHidden();
}

/** Each case's class id or state, by row. */
export async function storedLabels(app, datasetId = 1) {
  const { rows } = await app.call('datasets/get', { datasetId });
  const labels = [];
  for (let from = 0; from < rows; from += 500) {
    const block = await app.call('datasets/cells', {
      datasetId,
      rows: { from, count: 500 },
      columns: { from: 0, count: 0 },
    });
    labels.push(...block.rows.map(({ classId, state }) => classId ?? state));
  }
  return labels;
}

export const rowOf = (name) => Number(/\d+/.exec(name)[0]) - 1;

export function resizeWindow(app, width, height) {
  return app.electron.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
    [width, height],
  );
}
