// What a column's name says about it.

/** "PatientID" and "patient_id" both become "patient id". */
function wordsOf(name: string): string {
  return name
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
  /^(outcome|y|benign malignant|malignant|category|class label|ground truth)$/,
);
export const mentionsLabel = named(
  /\b(class|label|diagnosis|target|outcome|status|result|response)\b|^group$/,
);
export const isSexName = named(/^(sex|gender|geschlecht|sexe|sexo)\b/);

const SUBJECT =
  '(pat|patient|patienten|subject|participant|sample|specimen|case|record|row|study|hospital|nhs|chart)';

export const isIdName = named(
  new RegExp(
    String.raw`\b(id|uid|uuid|mrn|identifier|accession|barcode)$|^id\b|^(index|row|rownames?|no|nr|image|image name|file|file ?name|name|sample|case)$|^${SUBJECT} ?(id|no|nr|num|number|nummer|code|code number|name)$|^(n|no|nr|num) (de )?${SUBJECT}$`,
  ),
);
export const isGroupName = named(/^(patient|subject|participant|slide|lesion)( ?id| no| number)?$/);
/** Without "id" these may be a yes-or-no or a kind, as in patient = 1 or lesion = cyst. */
export const isBareNoun = named(/^(patient|subject|participant|lesion|group|case|sample|no)$/);

export const isDateName = named(/^(date|datum|fecha|dob)\b|\b(date|datum|timestamp)$/);
export const isNotesName = named(/^(notes?|comments?|remarks?|bemerkung(en)?)$/);

/** REDCap ends each form with its status, and adds columns for events and repeats. */
const REDCAP_STATUS = /_complete$|^Complete\?$/;
const REDCAP_COLUMN = /^redcap_|^(Event Name|Repeat Instrument|Repeat Instance)$/;

export function isRedcap(names: readonly string[]): boolean {
  const endsInStatus = isIdName(names[0]) && REDCAP_STATUS.test(names[names.length - 1]);
  return endsInStatus || names.some((name) => name.startsWith('redcap_'));
}

/** What PyRadiomics and REDCap add to describe the scan or the form. */
export function isBookkeeping(name: string, inRedcap: boolean): boolean {
  return (
    name.startsWith('diagnostics_') || (inRedcap && (REDCAP_STATUS.test(name) || REDCAP_COLUMN.test(name)))
  );
}
