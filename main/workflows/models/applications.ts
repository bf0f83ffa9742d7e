import type { ApplicationInfo, CaseSource, PredictionView, ShownPrediction } from '@core/contract/models';
import { InputError } from '@core/errors';
import type { Application } from '@core/models/application';
import { mismatchOf, type CaseMapping, type Mismatch } from '@core/models/mapping';
import { argMax, countCodes, range } from '@core/numbers';
import { loadModel } from '../../store/models';
import { loadValidation, storeValidation, validationInfo } from '../../store/validations';
import { noteScoring } from '../labelling/test-lock';
import type { Session } from '../session';
import { applyToCases, type NewCases } from './apply-model';
import { readCases } from './read-cases';
import { similarImages } from './similar-images';

interface Applied {
  readonly info: ApplicationInfo;
  readonly application: Application;
  /** The places of the predictions that each view lists. */
  readonly views: Record<PredictionView, number[]>;
  readonly similar?: ShownPrediction['similar'][];
}

function applied(
  about: Pick<ApplicationInfo, 'applicationId' | 'modelId' | 'sourceName'>,
  application: Application,
): Applied {
  const { predictions, notes, ...rest } = application;
  const { classes } = application;
  const all = range(predictions.rows.length);
  const called = all.map((place) =>
    argMax(predictions.scores.subarray(place * classes.length, (place + 1) * classes.length)),
  );
  const unusual = all.filter((place) => notes.unusualReason[place] !== null);
  const isWrong = (truth: string | null, place: number) =>
    truth !== null && classes.includes(truth) && truth !== classes[called[place]];
  const wrong = all.filter((place) => !notes.seenInTraining[place] && isWrong(notes.truth[place], place));
  const counts = { all: all.length, unusual: unusual.length, wrong: wrong.length };
  return {
    info: { ...rest, ...about, counts, predicted: countCodes(called, classes.length) },
    application,
    views: { all, unusual, wrong },
  };
}

/** Applies a workspace's models. External validations are stored; of other predictions only the last are held, in memory. */
export function modelApplications(session: Session) {
  const { db, pool, jobs, changed } = session;
  let latest: Applied | undefined;
  /** Images that were measured, and wait for the user to match their classes or columns. */
  let waiting: { request: string; cases: NewCases } | undefined;

  function open(applicationId: number): Applied {
    if (applicationId > 0) {
      const { modelId, sourceName } = validationInfo(db, applicationId);
      if (latest?.info.applicationId !== applicationId)
        latest = applied({ applicationId, modelId, sourceName }, loadValidation(db, applicationId));
    }
    if (latest?.info.applicationId !== applicationId)
      throw new InputError('Those predictions are no longer held. Apply the model again.');
    return latest;
  }

  function apply(
    modelId: number,
    source: CaseSource,
    mapping?: CaseMapping,
  ): Promise<ApplicationInfo | { mismatch: Mismatch }> {
    const { name, model } = loadModel(db, modelId);
    const request = JSON.stringify([modelId, source]);
    return jobs.run({ title: `Applying ${name}` }, async (job) => {
      const cases =
        mapping && waiting?.request === request
          ? waiting.cases
          : await readCases(session, model, source, job);
      const datasetId = 'datasetId' in source ? source.datasetId : null;
      const { dataset, name: sourceName } = cases;
      const mismatch = mismatchOf(model, dataset);
      const mustAsk = !mapping && mismatch.absent.length + mismatch.unknownClasses.length > 0;
      waiting = mustAsk && 'folder' in source ? { request, cases } : undefined;
      if (mustAsk) return { mismatch };

      const application = await applyToCases(pool, model, cases, mapping, job.signal);
      const similar = await similarImages(session, dataset, application, job.signal);
      const keep = db.transaction(() => {
        if (datasetId !== null) noteScoring(db, datasetId, null);
        return storeValidation(db, { modelId, datasetId, sourceName }, application);
      });
      const applicationId = application.validation ? keep() : -job.id;
      if (application.validation) changed('models');
      latest = { ...applied({ applicationId, modelId, sourceName }, application), similar };
      return latest.info;
    });
  }

  return { apply, open };
}
