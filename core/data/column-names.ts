// What a column's name says about it.

/** "PatientID" and "patient_id" both become "patient id", as do CellProfiler's "Metadata_PatientID" and a second "PatientID (2)". */
function wordsOf(name: string): string {
  return name
    .replace(/^(Image_)?Metadata_| \(\d+\)$/g, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

const named = (pattern: RegExp) => (name: string) => pattern.test(wordsOf(name));

export const isLabelName = named(
  /^(class|label|diagnosis|target|classification|dx|diagnose|diagnosti[ck]o?|diagnosi|klasse|class?e)$/,
);
export const isLikelyLabelName = named(
  /^(outcome|y|benign malignant|malignant|category|class label|ground truth|disease (state|status))$/,
);
export const isOutcomeName = named(
  /^(?!.*\b(history|family|prior|previous|baseline|name)\b).*\b(outcome|diagnosis|respon(se|der|ded)|recurr(ence|ed|ent)|relapsed?|progress(ion|ed)|death|died|dead|deceased|mortality|survi(ved|val|vor)|alive|vital status|event|readmi(tted|ssion)|metasta(sis|ses|tic)|malignan(t|cy)|cancer|melanoma|pcr)\b/,
);
/** A mask's file, or what PyRadiomics measures within it. */
export const describesMask = named(
  /^(mask|segmentation|roi)( file| path| name)?$|^(original|diagnostics) (shape|firstorder|glcm|mask)/,
);
/** One of REDCap's "tick all that apply" boxes, by its variable or by its label. */
export const isCheckboxName = (name: string) => /___\w+$|\(choice=.*\)$/.test(name);
export const mentionsLabel = named(
  /\b(class|label|diagnosis|target|outcome|status|result|response)\b|^group$/,
);
export const isMeasurementName = named(/^(age|size|weight|height|dose|diameter|volume)\b/);
/** Where or with what a picture was taken. */
export const isSourceName = named(
  /\b(source|cent(re|er)|hospital|clinic|institution|lab|laboratory|scanner|camera|device|batch)\b|^site$/,
);
export const isSexName = named(/^(sex|gender|geschlecht|sexe|sexo)\b/);

const SUBJECT =
  '(pat|patient|patienten|subject|participant|sample|specimen|case|record|row|study|hospital|nhs|chart)';

export const isIdName = named(
  new RegExp(
    String.raw`\b(id|uid|uuid|mrn|identifier|accession|barcode)$|^id\b|^(index|row|rownames?|no|nr|image|image name|file|file ?name|name|sample|case)$|^${SUBJECT} ?(id|no|nr|num|number|nummer|code|code number|name)$|^(n|no|nr|num) (de )?${SUBJECT}$`,
  ),
);
export const isGroupName = named(
  /^(patient|subject|participant|donor|slide|lesion)( ?id| no| number)?$|^(slide|patient) name$|^patient from /,
);
/** The picture that a row's cell or tile was found in. */
export const isImageName = named(/^(image|img|wsi)( ?(id|no|number|name|file|file ?name|path))?$/);
const isObjectNumberName = named(/\bobject number$/);
/** Without "id" these may be a yes-or-no or a kind, as in patient = 1 or lesion = cyst. */
export const isBareNoun = named(/^(patient|subject|participant|donor|lesion|group|case|sample|no)$/);

export const isRoleName = (name: string) =>
  [isLabelName, isLikelyLabelName, isIdName, isGroupName, isImageName, isObjectNumberName].some((test) =>
    test(name),
  );

export const isDateName = named(/^(date|datum|fecha|dob)\b|\b(date|datum|timestamp)$/);
export const isNotesName = named(/^(notes?|comments?|remarks?|bemerkung(en)?)$/);

/** REDCap ends each form with its status, and adds columns for events and repeats. */
const REDCAP_STATUS = /_complete$|^Complete\?( \(\d+\))?$/;
const REDCAP_COLUMN = /^redcap_|^(Event Name|Repeat Instrument|Repeat Instance)$/;

export function isRedcap(names: readonly string[]): boolean {
  const endsInStatus = isIdName(names[0]) && REDCAP_STATUS.test(names[names.length - 1]);
  return endsInStatus || names.some((name) => name.startsWith('redcap_'));
}

/** Files, counters, parents and positions: they tell which picture a row is from, and nothing about its cell. */
const CELLPROFILER_COLUMN =
  /(^|_)(Metadata|FileName|PathName|URL|MD5Digest|ExecutionTime|ModuleError|Parent|Location|Group)_|_(Center|BoundingBox(Min|Max)imum)_[XYZ]$/;
const QUPATH_COLUMN = /^(Name|Parent|ROI|Object type|TMA core|Centroid [XY] \S+)$/;

/** Returns a test for the columns that a program adds to describe the scan or the form, in a table of these names. */
export function bookkeepingTest(names: readonly string[]): (name: string) => boolean {
  const inRedcap = isRedcap(names);
  const inCellProfiler = names.includes('ImageNumber');
  const inQuPath = names.includes('Image') && names.some((name) => /^(Object ID|Centroid X \S+)$/.test(name));
  return (name) =>
    name.startsWith('diagnostics_') ||
    (inRedcap && (REDCAP_STATUS.test(name) || REDCAP_COLUMN.test(name))) ||
    (inCellProfiler &&
      (isObjectNumberName(name) || (CELLPROFILER_COLUMN.test(name) && !isGroupName(name)))) ||
    (inQuPath && QUPATH_COLUMN.test(name));
}

export const isFollowUpName = named(
  /follow ?up|^(os|pfs|dfs|rfs|dss|efs|ttp|tte|fu|futime|rtime|dtime)\b|\b(surviv|surv time|uberleb|nachbeob|seguimiento|superviv|suivi|survie|sopravviv)|\b(time|days|weeks|months|years) (to|until|till) (death|event|last|relapse|recurr|progress)/,
);
export const isRelapseName = named(/\b(pfs|dfs|rfs|efs|ttp|rtime|free)\b|recur|relaps|progress/);
export const isTimeName = named(
  /^(?!.*\b(age|alter|edad|eta|old|pack)\b).*(time\b|\b(days|weeks|months|years|zeit|tage|monate|jahre|tiempo|dias|meses|temps|jours|mois|tempo|giorni|mesi)\b)/,
);

/** As os_months and os_status do. */
export function sharesStem(first: string, second: string): boolean {
  const [ours, theirs] = [first, second].map((name) => wordsOf(name).split(' '));
  return ours.length > 1 && theirs.length > 1 && ours[0] === theirs[0];
}

const IDENTIFIER_NAMES = {
  birth: named(
    /\b(dob|born|birth ?(date|day)|date of birth|geburts(datum|tag)|geb dat\w*|naissance|nacimiento|nascita|nascimento|geboortedatum|f nac|nee? e? ?le)\b/,
  ),
  contact: named(/\b(phone|telephone|tel|telefon\w*|mobile|e ?mail)\b/),
  address: named(
    /\b(address|street|post ?code|postal code|zip|plz|adresse|anschrift|strasse|direccion|indirizzo|huisnr|hausnummer|pc4|codigo postal|code postal)\b|^c p$/,
  ),
  name: named(
    /^((patient|pat|full|first|last|given|family) ?)?name$|\b(surname|forename|init(ial)?s|initialen|iniciales|voorletters|\w*naam|(vor|nach)name|nom|prenom|nombre|apellidos?|cognome|nome)$/,
  ),
  note: isNotesName,
  number: (name: string) => isIdName(name) || /\b(ssn|nhs|bsn|cpr)\b/.test(wordsOf(name)),
};

export const identifierByName = (name: string) =>
  (Object.keys(IDENTIFIER_NAMES) as (keyof typeof IDENTIFIER_NAMES)[]).find((kind) =>
    IDENTIFIER_NAMES[kind](name),
  );

export const isCountName = named(
  /\b(platelets?|plt|counts?|load|copies|cells|costs?|price|income|volume|area)\b/,
);
