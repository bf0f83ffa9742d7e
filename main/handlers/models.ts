import { basename } from 'node:path';
import type { Handlers } from '@core/contract';
import { name as validName } from '@core/contract/channel';
import { PREDICTIONS_PAGE } from '@core/contract/models';
import { InputError } from '@core/errors';
import { appliedAt } from '@core/models/application';
import { modelFileOf } from '@core/models/model-file';
import { agreesWell } from '@core/models/share';
import { scoreCardOf } from '@core/models/score-card';
import { ruleBlocks } from '@core/report/sections/model-rule';
import { readInput } from '../files/io';
import { experimentRecord } from '../store/experiments';
import {
  deleteModel,
  deleteValidation,
  listModels,
  listValidations,
  loadModel,
  modelInfo,
  renameModel,
  storeModel,
} from '../store/models';
import { openResult } from '../workflows/experiments/history';
import { saveFromWorker } from '../workflows/exports';
import { modelApplications } from '../workflows/models/applications';
import { modelExports } from '../workflows/models/export-model';
import { caseForm, caseOfRun, enteredCase, predictedCase } from '../workflows/models/one-case';
import type { Session } from '../workflows/session';

export function modelsHandlers(session: Session): Handlers<'models' | 'cases'> {
  const { db, pool, files } = session;
  let previewing = new AbortController();
  const applications = modelApplications(session);
  const exporting = modelExports(session);

  return {
    'models/list': () => listModels(db),
    'models/get': ({ modelId }) => modelInfo(db, modelId),
    'models/rule': ({ modelId }) => {
      const file = loadModel(db, modelId);
      return { blocks: ruleBlocks(file), isCard: scoreCardOf(file.model) !== null };
    },

    'models/save': async ({ experimentId, name }) => {
      const file = modelFileOf(await openResult(session, experimentId), name);
      if (file.model.copy && !agreesWell(file.model.copy.agreement))
        throw new InputError(
          'This run’s model held data that have since been erased, and no close copy could be made. Run it again.',
        );
      return { modelId: storeModel(db, file, experimentRecord(db, experimentId)) };
    },
    'models/import': async ({ file }) => {
      const path = files.pathOf(file);
      const read = await pool.run('models/read', { bytes: await readInput(path) }, { urgent: true });
      return { modelId: storeModel(db, { ...read, name: validName.catch(basename(path)).parse(read.name) }) };
    },
    'models/prepareExport': exporting.prepare,
    'models/export': exporting.save,
    'models/rename': ({ modelId, name }) => renameModel(db, modelId, name),
    'models/delete': ({ modelId }) => deleteModel(db, modelId),
    'models/preview': ({ modelId, file, options }) => {
      previewing.abort();
      previewing = new AbortController();
      const input = { model: loadModel(db, modelId).model, path: files.pathOf(file), options };
      return pool.run('models/preview', input, { signal: previewing.signal, urgent: true });
    },

    'models/apply': applications.apply,
    'models/validations': ({ modelId }) => listValidations(db, modelId),
    'models/validation': ({ applicationId }) => applications.open(applicationId).info,
    'models/deleteValidation': ({ applicationId }) => deleteValidation(db, applicationId),
    'models/predictions': ({ applicationId, view, page }) => {
      const { application, views } = applications.open(applicationId);
      return views[view]
        .slice(page * PREDICTIONS_PAGE, (page + 1) * PREDICTIONS_PAGE)
        .map((place) => appliedAt(application, place));
    },
    'cases/fields': ({ modelId }) => caseForm(session, modelId),
    'cases/entered': (request) => enteredCase(session, request),
    'cases/predicted': ({ applicationId, row }) => {
      const { info, application, cases } = applications.open(applicationId);
      const place = application.predictions.rows.indexOf(row);
      if (place < 0) throw new InputError('That case was not predicted.');
      return predictedCase(session, info.modelId, cases, appliedAt(application, place));
    },
    'cases/ofRun': (request) => caseOfRun(session, request),
    'models/exportPredictions': ({ applicationId, format, withIdentifiers }) => {
      const { info, application: whole } = applications.open(applicationId);
      const application = withIdentifiers
        ? whole
        : { ...whole, notes: { ...whole.notes, id: null, groupName: null } };
      const name = `Predictions for ${info.sourceName.replace(/\.\w+$/, '')}`;
      return saveFromWorker(session, name, format, 'models/predictionSheet', () => ({ application, format }));
    },
  };
}
