import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { _electron as electron, test as base, expect } from '@playwright/test';
import { NEXT_SLICE } from '@core/contract/bridge';
import { Assembly } from '@core/slices';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
/** Of axe's rules, only these depend on the theme. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

export const PASSPHRASE = 'four quite unrelated words';

/** With no workspace open this fails, as a value. */
const stateAnonymous = () => globalThis.consilium?.invoke('workspace/stateAnonymous');

/** The real app with a home folder of its own, as a user at the keyboard has it. */
export class Consilium {
  /** Console errors, page errors and network requests. Every test ends by checking that there were none. */
  faults = [];
  electron;
  page;
  /** Off, the app is as on a machine that could not fetch the network's weights. That is also quicker. */
  hasWeights = false;
  /** What is done at each start: 'anonymous' is stated of every workspace, 'encrypted' sets or types the passphrase, and null does nothing. */
  protection = 'anonymous';

  constructor(folder) {
    this.folder = folder;
    this.home = join(folder, 'home');
    this.workspacePath = join(this.home, 'My workspace.consilium');
  }

  /** CONSILIUM_PACKAGED names an installed app to drive in place of the checkout. */
  command(args = []) {
    const packaged = process.env.CONSILIUM_PACKAGED;
    // A virtual display has no graphics card, and emulating one is slow.
    const flags = [
      `--user-data-dir=${this.home}`,
      '--disable-gpu',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
    return {
      executablePath: packaged ?? process.env.CONSILIUM_ELECTRON,
      args: [...(packaged ? [] : ['.']), ...flags, ...args],
      env: { ...process.env, ...(!this.hasWeights && { CONSILIUM_NETWORKS: this.folder }) },
    };
  }

  async start(args = []) {
    this.electron = await electron.launch(this.command(args));
    this.process = this.electron.process();
    // On Windows, that process is a shell around the app.
    this.pid = await this.electron.evaluate(() => process.pid);
    const context = this.electron.context();
    context.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
    context.on('weberror', (error) => this.faults.push(String(error.error())));
    context.on(
      'request',
      (request) => /^(http|ws|ftp)/.test(request.url()) && this.faults.push(`Network: ${request.url()}`),
    );
    this.page = await this.electron.firstWindow();
    this.page.setDefaultTimeout(20_000);
    await this.page.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
    if (this.protection === 'encrypted') await this.encryptOrUnlock();
    if (this.protection === 'anonymous') {
      await this.page.addInitScript(`addEventListener('DOMContentLoaded', ${stateAnonymous})`);
      await this.page.evaluate(stateAnonymous);
    }
    return this.page;
  }

  async encryptOrUnlock() {
    if ((await this.call('workspace/state')).locked) {
      await this.unlock(PASSPHRASE);
      return this.page.getByRole('navigation').waitFor();
    }
    await this.willSave('recovery key.txt');
    await this.call('workspace/setPassphrase', { passphrase: PASSPHRASE });
  }

  async unlock(secret) {
    await this.page.getByLabel('Passphrase or recovery key').fill(secret);
    await this.page.keyboard.press('Enter');
  }

  get running() {
    return this.process?.exitCode === null && this.process.signalCode === null;
  }

  async quit() {
    await this.answerQuestions(1);
    await this.electron.close();
  }

  /** As a power cut would: nothing gets to tidy up. */
  async kill() {
    const ended = new Promise((done) => this.process.once('exit', done));
    process.kill(this.pid, 'SIGKILL');
    await ended;
  }

  async restart() {
    await this.quit();
    return this.start();
  }

  /** Native dialogs cannot be driven, so these three stand in for the user's answer. */
  willOpen(path) {
    return this.electron.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async (_window, { defaultPath }) => {
        globalThis.offeredPath = defaultPath;
        return { canceled: false, filePaths: [chosen] };
      };
    }, path);
  }

  async willSave(name) {
    const path = resolve(this.folder, name);
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async (_window, { defaultPath }) => {
        globalThis.offeredPath = defaultPath;
        return { canceled: false, filePath };
      };
    }, path);
    return path;
  }

  answerQuestions(response) {
    return this.electron.evaluate(({ dialog }, answer) => {
      globalThis.questions = [];
      dialog.showMessageBox = async ({ message, detail }) => {
        globalThis.questions.push(`${message} ${detail}`);
        return { response: answer };
      };
    }, response);
  }

  clickMenu(id) {
    return this.electron.evaluate(
      ({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(),
      id,
    );
  }

  /** Saves through a button, and returns the file's path once the app says that it is there. */
  async save(name, click) {
    const path = await this.willSave(name);
    const written = () => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const before = written();
    await click();
    // The message of an earlier file of that name may still be showing.
    await expect.poll(written, { intervals: [20] }).toBeGreaterThan(before);
    await expect(this.page.getByText(`Saved ${name}.`)).toBeVisible();
    return path;
  }

  /** A request over the real bridge, to set a test up or to look behind the screen. */
  async call(channel, input) {
    const result = await this.page.evaluate(
      ([name, value]) => globalThis.consilium.invoke(name, value),
      [channel, input],
    );
    if (!result.ok) throw new Error(result.message);
    const assembly = new Assembly();
    for (let slice; result.sliced && (slice = await this.call(NEXT_SLICE, result.sliced));)
      assembly.take(slice);
    return assembly.finish(result.value);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  link(name) {
    return this.page.getByRole('link', { name, exact: true });
  }

  async addSample(title) {
    await this.page.getByRole('navigation').getByRole('link', { name: 'Datasets' }).click();
    await this.button(`Add ${title}`).click();
    await expect(this.page.getByRole('heading', { level: 1, name: title })).toBeVisible();
  }

  async previewTable(path) {
    await this.willOpen(path);
    await this.clickMenu('import-table');
    await expect(this.page.getByRole('heading', { name: 'Import a table' })).toBeVisible();
  }

  /** With the columns and the reading's settings unfolded. */
  async previewColumns(path) {
    await this.previewTable(path);
    // The last file's screen has the same heading.
    await expect(this.page.getByText(`Check three answers about ${basename(path)}.`)).toBeVisible();
    await expect(this.page.getByRole('progressbar', { name: 'Reading the file' })).toBeHidden();
    if (!(await this.page.getByLabel('Header is on row').isVisible()))
      await this.page.getByText('Columns, and how the file is read').click();
  }

  async importTable(path) {
    await this.previewTable(path);
    await this.button('Import').click();
    await expect(this.page.getByRole('tab', { name: 'Cases' })).toBeVisible();
  }

  /** Runs axe on the screen in both themes, and with SCREENSHOTS=1 leaves a picture of each to look at. */
  async checkScreen(name) {
    if (!(await this.page.evaluate(() => 'axe' in globalThis))) await this.page.evaluate(AXE);
    for (const colorScheme of ['dark', 'light']) {
      await this.page.emulateMedia({ colorScheme });
      const violations = await this.page.evaluate(
        async (runOnly) =>
          (await globalThis.axe.run({ preload: false, resultTypes: ['violations'], runOnly })).violations,
        colorScheme === 'dark' ? COLOUR_RULES : undefined,
      );
      if (process.env.SCREENSHOTS)
        await this.page.screenshot({ path: resolve('screenshots', `${name}-${colorScheme}.png`) });
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
      expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
    }
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async app({}, use) {
    const app = new Consilium(mkdtempSync(join(tmpdir(), 'consilium-e2e-')));
    await use(app);
    if (app.running) await app.quit();
    rmSync(app.folder, { recursive: true, force: true });
    expect(app.faults).toEqual([]);
  },
});

export { expect };
