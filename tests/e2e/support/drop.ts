import { expect } from '@playwright/test';

/** Drags a file or folder in from outside the window. */
export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  const drag = (type) => browser.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  await drag('dragEnter');
  await expect(page.getByText(/^\s*Drop a (table or a folder|photo or a slide)/)).toBeVisible();
  for (const type of ['dragOver', 'dragOver', 'drop']) await drag(type);
}
