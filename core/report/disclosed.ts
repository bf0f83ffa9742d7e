// What a report may be made from. It goes by the data, so results of earlier releases are held to it too.
import { cautioned } from '../cautions';
import { OTHER_VALUES, type Characteristics } from '../data/characteristics';
import { identifierByName } from '../data/column-names';
import { REMOVED } from '../data/current-cases';
import { columnNamed, EXCLUDED, rowsWhere, textColumn, type Dataset } from '../data/dataset';
import { clearedColumns, crowdTest, namingTest, withholdingReasons } from '../data/disclosure';
import type { Encoder } from '../data/encoding';
import { findIdentifiers } from '../data/identifiers';
import { groupCodes } from '../data/identity';
import { clearedCautions, redactor, WITHHELD, withheldValues } from '../data/redaction';
import { InputError } from '../errors';
import type { Spec } from '../experiment/planning/spec';
import { MODEL, type ExperimentResult } from '../experiment/results/result';
import { namesOf } from '../formats/raw-table';
import { groupBy } from '../group-by';
import type { Provenance } from '../labelling/provenance';
import { FEWEST_PATIENTS } from '../limits';
import type { Application } from '../models/application';
import { range, sum } from '../numbers';
import { describeTestSet } from '../resampling/test-lock';
import { parseCondition } from '../resampling/test-set';
import { mapStrings } from '../strings';
import type { StudyResult } from '../studies/result';
import { counted } from '../wording';
import type { Validated } from './documents/validation';
import type { AuthorContext, ReportContext } from './study-details';

type Redact = (text: string) => string;

const OWN_REASONS = ['No reason given', REMOVED];

/** A reason that many patients share is a category. Any other is a note about a case. */
function disclosedExclusions({ exclusions }: Provenance, dataset: Dataset, redact: Redact) {
  const patients = groupCodes(dataset);
  const excluded = groupBy(
    rowsWhere(dataset, (label) => label === EXCLUDED),
    (row) => patients[row],
  );
  const mostEach = [...excluded.values()].reduce((most, { length }) => Math.max(most, length), 1);
  const named = groupBy(exclusions, ({ reason, count }) =>
    OWN_REASONS.includes(reason) || count >= FEWEST_PATIENTS * mostEach ? redact(reason) : 'Other reasons',
  );
  return [...named].map(([reason, own]) => ({ reason, count: sum(own.map(({ count }) => count)) }));
}

function disclosedWords<Context extends AuthorContext>(context: Context, redact: Redact): Context {
  return {
    ...context,
    ...mapStrings({ title: context.title, note: context.note, details: context.details }, redact),
  };
}

function disclosedContext(context: ReportContext) {
  const { dataset, provenance } = context;
  const redact = redactor(withheldValues(dataset));
  return {
    redact,
    context: {
      ...disclosedWords(context, redact),
      datasetName: redact(context.datasetName),
      provenance: provenance && {
        ...provenance,
        exclusions: disclosedExclusions(provenance, dataset, redact),
      },
    },
  };
}

/** A test set may be told by a value that must not be named, such as a patient's id. */
export function disclosedSpec(spec: Spec, dataset: Dataset): Spec {
  if (spec.testWhere === null) return spec;
  const { column, holds } = parseCondition(dataset, spec.testWhere);
  const reason = withholdingReasons(dataset)(column);
  const isCut = spec.testWhere.includes('>=') && reason === 'holds dates';
  const mayBeNamed = (isCut || reason === null) && crowdTest(dataset)(range(dataset.rows).filter(holds));
  return mayBeNamed ? spec : { ...spec, testWhere: `${column.name}=${WITHHELD}` };
}

function disclosedRule(spec: Spec, dataset: Dataset): string {
  try {
    return describeTestSet(disclosedSpec(spec, dataset));
  } catch (error) {
    if (error instanceof InputError) return 'by the values of a column that has since been changed';
    throw error;
  }
}

type MayName = ReturnType<typeof namingTest>;

function disclosedFeatures({ features }: ExperimentResult, cleared: ReadonlySet<string>, mayName: MayName) {
  const distributions = features.distributions
    .filter(({ feature }) => cleared.has(feature))
    // As in Table 1: the bar of a yes that few patients have would show their outcomes.
    .filter(({ feature, bins }) => bins.length > 2 || bins.every((bin) => mayName(feature, bin)))
    .map((one) => {
      if (one.boxes) return one;
      const bins = groupBy(range(one.bins.length), (bin) =>
        mayName(one.feature, one.bins[bin]) ? one.bins[bin] : OTHER_VALUES,
      );
      const counts = one.counts.map((own) =>
        [...bins.values()].map((pooled) => sum(pooled.map((bin) => own[bin]))),
      );
      return { ...one, bins: [...bins.keys()], counts };
    });
  const importance = features.importance.map(({ alone, ...one }) => ({
    ...one,
    alone:
      alone?.level === undefined || mayName(one.feature, alone.level) ? alone : { ...alone, level: WITHHELD },
  }));
  return { ...features, distributions, importance };
}

/** An equation prints each category, and each number's median and limits. */
function disclosedEncoder(encoder: Encoder, cleared: ReadonlySet<string>, mayName: MayName): Encoder {
  if (encoder.type === 'numeric')
    return cleared.has(encoder.name) ? encoder : { ...encoder, fill: NaN, limits: undefined };
  const levels = encoder.levels.map((level, at) =>
    mayName(encoder.name, level.name) ? level : { ...level, name: `withheld value ${at + 1}` },
  );
  return { ...encoder, levels };
}

export function disclosedRun(
  result: ExperimentResult,
  given: ReportContext,
): [ExperimentResult, ReportContext] {
  const { context, redact } = disclosedContext(given);
  const { dataset } = given;
  const { model, test } = result;
  const cleared = new Set(namesOf(clearedColumns(dataset)));
  const mayName = namingTest(
    dataset,
    rowsWhere(dataset, (label) => label !== EXCLUDED),
  );
  const spec = disclosedSpec(result.spec, dataset);
  const rule = given.provenance?.locked?.rule;
  const lockedBy = rule && `locked, ${disclosedRule({ ...spec, ...rule }, dataset)}`;
  const site = spec.leaveOut === null ? '' : columnNamed(dataset, spec.leaveOut).name;
  const held = result.predictions.filter(({ kind, pipeline }) => kind === 'site' && pipeline === MODEL);
  const patientsAt = (site: number) =>
    new Set(held[site].rows.map((row) => result.reference.patients[row])).size;
  const sites = result.sites.filter(
    ({ cases }, at) => Math.min(cases, held[at] ? patientsAt(at) : cases) >= FEWEST_PATIENTS,
  );
  const small = result.sites.length - sites.length;
  const ofSites = cautioned(
    'left-out',
    small > 0 &&
      `${counted(small, 'held-out site')} of under five patients ${small > 1 ? 'are' : 'is'} not described.`,
  );
  const encoders = model.pipeline.encoders.map((one) => disclosedEncoder(one, cleared, mayName));
  const disclosed = {
    ...result,
    spec,
    test: test && {
      ...test,
      source: lockedBy ?? (spec === result.spec ? test.source : describeTestSet(spec)),
    },
    sites: sites.map((one, at) => (mayName(site, one.name) ? one : { ...one, name: `Site ${at + 1}` })),
    features: disclosedFeatures(result, cleared, mayName),
    model: { ...model, pipeline: { ...model.pipeline, encoders } },
    cautions: clearedCautions([...result.cautions, ...ofSites], redact),
  };
  return [disclosed, context];
}

export function disclosedStudy(result: StudyResult, given: ReportContext): [StudyResult, ReportContext] {
  const { context, redact } = disclosedContext(given);
  return [{ ...result, cautions: clearedCautions(result.cautions, redact) }, context];
}

/** A validation keeps no table, so what an earlier release stored of one is judged by the values that it lists. */
function identifies(name: string, values: readonly (string | number)[]): boolean {
  const named = identifierByName(name);
  if (typeof values[0] === 'number') return values.every((value) => Number(value) >= (named ? 1000 : 1e5));
  const column = textColumn(name, 'feature', values.map(String));
  return (
    named !== undefined ||
    (values.length > 1 && values.every((value) => /\d{5}|, \p{Lu}/u.test(String(value)))) ||
    ['contact', 'address'].includes(
      findIdentifiers({ columns: [column], rows: values.length }).get(name) ?? '',
    )
  );
}

function disclosedCharacteristics({ cohorts, variables, undescribed }: Characteristics): Characteristics {
  const kept = <Item>(items: readonly Item[]) =>
    items.filter((_, at) => cohorts[at].cases >= FEWEST_PATIENTS);
  const disclosed = variables.flatMap(({ title, missing, summary }): Characteristics['variables'] => {
    const variable = (cleared: typeof summary) => [{ title, missing: kept(missing), summary: cleared }];
    if (summary.kind === 'distinct') return variable({ ...summary, counts: kept(summary.counts) });
    if (summary.kind === 'dates') {
      const spans = summary.spans.map((span) => span && span.map((day) => day.slice(0, 4)));
      return identifierByName(title) ? [] : variable({ ...summary, spans: kept(spans) });
    }
    if (summary.kind === 'quartiles')
      return identifies(
        title,
        summary.quartiles.flatMap((own) => own ?? []),
      )
        ? []
        : variable({ ...summary, quartiles: kept(summary.quartiles) });
    const byName = groupBy(summary.levels, ({ name, counts }) =>
      Math.max(...counts) < FEWEST_PATIENTS ? OTHER_VALUES : name,
    );
    const levels = [...byName].map(([name, own]) => ({
      name,
      counts: kept(cohorts.map((_, at) => sum(own.map(({ counts }) => counts[at])))),
    }));
    return identifies(title, namesOf(summary.levels)) ? [] : variable({ ...summary, levels });
  });
  return { cohorts: kept(cohorts), variables: disclosed, undescribed };
}

/** Those of today's validations went through the gate when they were made. */
function withOldSummariesDisclosed(application: Application): Application {
  const { described, subgroups, checks } = application;
  if (checks || !described) return application;
  const [byClass, byCohort] = [described.byClass, described.byCohort].map(disclosedCharacteristics);
  return {
    ...application,
    described: { ...described, byClass, byCohort },
    subgroups: subgroups
      .filter(({ column }) => byClass.variables.some(({ title }) => title === column))
      .map((one) => ({ ...one, subgroups: one.subgroups.filter(({ cases }) => cases >= FEWEST_PATIENTS) })),
  };
}

export function disclosedValidation(
  validated: Validated,
  context: AuthorContext,
): [Validated, AuthorContext] {
  const { application, file } = validated;
  const { id, groupName } = application.notes;
  const ofTraining = validated.trainedOn ? withheldValues(validated.trainedOn) : [];
  const redact = redactor([...(id ?? []), ...(groupName ?? []), ...ofTraining].flatMap((name) => name ?? []));
  const { labelled, unlabelled, cautions } = file.training;
  const shifts = application.shifts.flatMap((one) => {
    const { feature, category, training } = one;
    if (identifies(feature, [category ?? training.mean ?? 0]) && identifierByName(feature)) return [];
    const isRare = category !== null && (training.mean ?? 0) * (labelled + unlabelled) < FEWEST_PATIENTS;
    return isRare ? { ...one, category: WITHHELD } : one;
  });
  const disclosed = {
    ...validated,
    sourceName: redact(validated.sourceName),
    application: {
      ...withOldSummariesDisclosed(application),
      shifts,
      cautions: clearedCautions(application.cautions, redact),
    },
    file: {
      ...file,
      name: redact(file.name),
      training: { ...file.training, cautions: clearedCautions(cautions, redact) },
    },
  };
  return [disclosed, disclosedWords(context, redact)];
}
