import { basename, join } from 'node:path';
import { cautioned, ranked } from '@core/cautions';
import type { Parsed, Reply } from '@core/contract';
import type { ApplicationInfo, CaseSource } from '@core/contract/models';
import { EXCLUDED, type Dataset } from '@core/data/dataset';
import { recipeOf, withRecipe } from '@core/data/recipe';
import { InputError } from '@core/errors';
import { withPatientsOf } from '@core/evidence/settle';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { patientVerdicts, type Application } from '@core/models/application';
import { mapCases, mismatchOf, NO_MAPPING } from '@core/models/mapping';
import { inModelTerms, trainingTableOf } from '@core/models/new-cases';
import { notice } from '@core/notice';
import { scoresReader } from '@core/evaluation/predictions';
import { argMax, countCodes, range } from '@core/numbers';
import { respellClasses } from '@core/tables/labels';
import type { Job } from '../../jobs/board';
import { nextTurn } from '../../files/turns';
import { datasetRecord, listDatasets, loadDataset } from '../../store/datasets';
import { erasureCount } from '../../store/erasure';
import { imageFinder } from '../../store/images';
import {
  deleteValidation,
  loadModel,
  loadValidation,
  storeValidation,
  validationInfo,
} from '../../store/models';
import { withTiles } from '../../store/slides';
import { recordScoring } from '../../store/test-locks';
import { classSpellings } from '../datasets/update';
import { readImageSource } from '../images/import-images';
import { folderWarnings, measureFolder, tableFeatures } from '../images/measure-folder';
import { labelProvenance } from '../labelling/provenance';
import { lockedTestSet, noteScoring, withheldTest } from '../labelling/test-lock';
import type { Session } from '../session';
import { applyToCases, readNewCases, type NewCases } from './apply-model';
import { workspaceKey } from './export-model';

/** The cases to apply a model to, read as its training cases were. Nothing is stored. */
export async function casesToApply(
  session: Session,
  model: TrainedModel,
  source: CaseSource,
  job: Job,
): Promise<NewCases> {
  const { db, pool, files } = session;
  if ('folder' in source) {
    const { extractor } = model.origin;
    if (!extractor) throw new InputError('This model was not trained on images. Apply it to a table.');
    const chosen = await readImageSource(session, source, job.signal, trainingTableOf(model));
    const extraFeatures = tableFeatures(model.pipeline.encoders, extractor, chosen);
    const folder = await measureFolder(pool, { ...chosen, extractor, extraFeatures, copies: false }, job);
    return {
      name: basename(chosen.root),
      dataset: respellClasses(
        withPatientsOf(folder.dataset, model.origin),
        recipeOf(model.origin).classSpellings,
      ),
      notices: folderWarnings(folder).map((text) => notice(text)),
      pictureAt: (row) => join(chosen.root, folder.images[row].path),
    };
  }
  if ('datasetId' in source) {
    const { id, name } = datasetRecord(db, source.datasetId);
    const stored = withTiles(db, id, loadDataset(db, id));
    const origin = withRecipe(stored.origin, { classSpellings: classSpellings(db, id) });
    const { dataset, notices } = inModelTerms(model, { ...stored, origin });
    // A prediction for a test case without a label would be the model's help in labelling it.
    const isWithheld = withheldTest(db, id);
    const labels = dataset.labels.map((label, row) => (label < 0 && isWithheld(row) ? EXCLUDED : label));
    return {
      name,
      dataset: { ...dataset, labels },
      notices,
      cautions: labelProvenance(db, id).cautions,
      pictureAt: imageFinder(db, id),
    };
  }
  return readNewCases(pool, model, { path: files.pathOf(source.file), options: source.options }, job.signal);
}

/** The datasets whose locked test cases were scored, though they came from a file, a folder or another dataset. */
async function testSetsAmong(
  { db, pool }: Session,
  model: TrainedModel,
  cases: Dataset,
  { predictions, notes }: Application,
  signal: AbortSignal,
) {
  const scored = [...predictions.rows].filter(
    (_, at) => notes.truth[at] !== null && !notes.seenInTraining[at],
  );
  const found = [];
  for (const { id } of listDatasets(db)) {
    const test = lockedTestSet(db, id)?.test;
    if (!test) continue;
    const locked = { dataset: loadDataset(db, id), test };
    if (await pool.run('models/holdsTestCases', [model, cases, scored, locked], { signal, urgent: true }))
      found.push({ id, test });
  }
  return found;
}

const LOOKED_AGAIN =
  'Some of these cases are in a locked test set, so this was one more look at it. A test set from the model’s own data is no external validation.';

/** `cases` are in the model's names. A stored validation does not keep them. */
type Applied = ReturnType<typeof applied> & { readonly cases?: NewCases };

function applied(
  about: Pick<ApplicationInfo, 'applicationId' | 'modelId' | 'sourceName'>,
  application: Application,
) {
  const { predictions, notes, ...rest } = application;
  const { classes } = application;
  const all = range(predictions.rows.length);
  const scoresAt = scoresReader(predictions);
  const called = all.map((place) => argMax(scoresAt(place)));
  const unusual = all.filter((place) => notes.unusualReason[place] !== null);
  const isWrong = (truth: string | null, place: number) =>
    truth !== null && classes.includes(truth) && truth !== classes[called[place]];
  const wrong = all.filter((place) => !notes.seenInTraining[place] && isWrong(notes.truth[place], place));
  const counts = { all: all.length, unusual: unusual.length, wrong: wrong.length };
  return {
    info: {
      ...rest,
      ofPatients: undefined,
      ...about,
      counts,
      verdicts: patientVerdicts(application),
      predicted: countCodes(called, classes.length),
    },
    application,
    /** The places of the predictions that each view lists. */
    views: { all, unusual, wrong },
  };
}

/** Applies a workspace's models. External validations are stored; of other predictions only the last are held, in memory. */
export function modelApplications(session: Session) {
  const { db, pool, jobs, changed } = session;
  let latest: Applied | undefined;
  /** Images that were measured, and wait for the user to match their classes or columns. */
  let waiting: { request: string; cases: NewCases } | undefined;

  let erasuresSeen = 0;

  function open(applicationId: number): Applied {
    if (erasuresSeen !== erasureCount(db)) [latest, erasuresSeen] = [undefined, erasureCount(db)];
    if (applicationId > 0) {
      const { modelId, sourceName } = validationInfo(db, applicationId);
      if (latest?.info.applicationId !== applicationId)
        latest = applied({ applicationId, modelId, sourceName }, loadValidation(db, applicationId));
    }
    if (latest?.info.applicationId !== applicationId)
      throw new InputError('Those predictions are no longer held. Apply the model again.');
    return latest;
  }

  function apply({
    modelId,
    source,
    mapping,
    replaces,
  }: Parsed<'models/apply'>): Promise<Reply<'models/apply'>> {
    const { name, model } = loadModel(db, modelId);
    const request = JSON.stringify([modelId, source]);
    return jobs.run({ title: `Applying ${name}` }, async (job) => {
      const cases =
        mapping && waiting?.request === request
          ? waiting.cases
          : await casesToApply(session, model, source, job);
      const datasetId = 'datasetId' in source ? source.datasetId : null;
      const { dataset, name: sourceName } = cases;
      const mismatch = mismatchOf(model, dataset);
      const mustAsk = !mapping && mismatch.absent.length + mismatch.unknownClasses.length > 0;
      waiting = mustAsk && 'folder' in source ? { request, cases } : undefined;
      if (mustAsk) return { mismatch };

      const scored = await applyToCases(pool, model, cases, workspaceKey(db), mapping, job.signal);
      const mapped = mapCases(model, dataset, mapping ?? NO_MAPPING).dataset;
      await nextTurn();
      const looks = scored.validation ? await testSetsAmong(session, model, mapped, scored, job.signal) : [];
      const ofLooks = cautioned('test-set-seen', looks.length > 0 && LOOKED_AGAIN);
      const application = { ...scored, cautions: ranked(scored.cautions, ofLooks) };
      const keep = db.transaction(() => {
        if (replaces) deleteValidation(db, replaces);
        if (datasetId !== null && !replaces) noteScoring(db, datasetId, null);
        for (const { id, test } of looks)
          if (id !== datasetId && !replaces) recordScoring(db, id, test, null);
        return storeValidation(db, { modelId, datasetId, sourceName }, application);
      });
      const applicationId = application.validation ? keep() : -job.id;
      if (application.validation) changed('models');
      erasuresSeen = erasureCount(db);
      latest = {
        ...applied({ applicationId, modelId, sourceName }, application),
        cases: { ...cases, dataset: mapped },
      };
      return latest.info;
    });
  }

  return { apply, open };
}
