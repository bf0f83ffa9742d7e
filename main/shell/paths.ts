import { join } from 'node:path';
import { app } from 'electron';

export const BUNDLE = join(app.getAppPath(), 'out');
export const RESOURCES = join(app.getAppPath(), 'resources');
export const WORKSPACE_EXTENSION = 'consilium';

export const defaultWorkspace = () => join(app.getPath('userData'), `My workspace.${WORKSPACE_EXTENSION}`);
