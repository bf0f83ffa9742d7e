import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Parsed } from '@core/contract';
import type { ExportPlan } from '@core/contract/models';
import { InputError } from '@core/errors';
import { shareModel, type SharedModel } from '@core/models/share';
import { loadSnapshot } from '../../store/experiments';
import { loadModel, modelInfo } from '../../store/models';
import { workspaceSetting } from '../../store/settings';
import type { Session } from '../session';

const modelKey = workspaceSetting('modelKey', z.hex().length(64));

/** What the workspace's exported models recognise their training patients by. There is none before the first. */
export function workspaceKey(db: Database): Uint8Array | undefined {
  const stored = modelKey.read(db);
  return stored === null ? undefined : Buffer.from(stored, 'hex');
}

export function ensureKey(db: Database): Uint8Array {
  const key = workspaceKey(db) ?? randomBytes(32);
  modelKey.write(db, Buffer.from(key).toString('hex'));
  return key;
}

export function modelExports({ db, pool, jobs, files }: Session) {
  /** The file that the dialog described last. */
  let latest: { of: string; shared: SharedModel } | undefined;

  async function caseFree(modelId: number): Promise<SharedModel> {
    const { name, createdAt, experimentId } = modelInfo(db, modelId);
    const of = JSON.stringify([modelId, name, createdAt, experimentId]);
    if (latest?.of === of) return latest.shared;
    const shared = await jobs.run({ title: `Making a copy of ${name} that holds no case` }, ({ signal }) => {
      const table = experimentId === null ? undefined : loadSnapshot(db, experimentId);
      const input = { file: loadModel(db, modelId), table, key: ensureKey(db) };
      return pool.run('models/share', input, { signal, urgent: true });
    });
    latest = { of, shared };
    return shared;
  }

  async function prepare({ modelId }: Parsed<'models/prepareExport'>): Promise<ExportPlan> {
    const hasExact = !loadModel(db, modelId).model.copy;
    const { text, description } = await caseFree(modelId);
    return { description, refused: text === null, hasExact };
  }

  const save = ({ modelId, withCases }: Parsed<'models/export'>) =>
    files.save(modelInfo(db, modelId).name, 'json', async () => {
      const { text, description } = withCases
        ? shareModel(loadModel(db, modelId), { withCases })
        : await caseFree(modelId);
      if (text === null) throw new InputError(description.join(' '));
      return text;
    });

  return { prepare, save };
}
