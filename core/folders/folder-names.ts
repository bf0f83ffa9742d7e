// What a folder's name says about it.

const WRAPPER_WORD =
  /^(train(ing)?|test(ing)?|val(id(ation)?)?|eval(uation)?|dev|hold(out)?|held|out|internal|external|fold|split|(data|sub|train|test|val)?sets?|data|db|images?|imgs?|photos?|pictures?|tiles?|patch(es)?|crops?|input|raw|originals?|resized|part|batch|jpe?g|png|tiff?|mag(nification)?|zoom|level|x)$/;
const DIAGNOSIS_WORD =
  /^(benign|malign|(non|ab)?normal|healthy|controls?$|tumou?r|cancer|na?ev(us|i)$|positive|negative|pos$|neg$|yes$|no$|mel$|nv$|[bs]cc$|ductal|lobular|invasive|stroma|class$|grade$|stage$)|.{3}(omas?|osis|itis|plasia)$/;
const SUBJECT =
  /^(pat(ient|iente)?|paciente|subj(ect)?|participant|case|slide|wsi|lesion|sample|specimen|biopsy|donor|mouse|tcga)([-_ #]*\d|[-_ #]+([a-z]{1,2}$|.*\d))|^(p|pt|s|sub|id|mrn)[-_ #]*\d/i;
const DATE = /^(19|20)\d\d([-_.]\d\d){0,2}$/;

export const NO_CLASS_YET = ['unlabelled', 'unlabeled', 'unknown'];

/** "TrainSet_2" has the words train and set. */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

const ownWords = (name: string) => wordsOf(name).filter((word) => !WRAPPER_WORD.test(word));
/** A bare X may be a class; 40X is a magnification. */
const hasWrapperWord = (name: string) => !/^x$/i.test(name) && ownWords(name).length < wordsOf(name).length;

/** It organises a collection and says nothing of a case, as `train_set`, `fold 2` and `40X` do. */
export const isWrapper = (name: string) => hasWrapperWord(name) && ownWords(name).length === 0;

export const isDiagnosis = (name: string) => wordsOf(name).some((word) => DIAGNOSIS_WORD.test(word));

export const isDate = (name: string) => DATE.test(name);

/** It names a patient or a slide: `patient 7`, `P12`, or a code with a long number. */
export function isSubject(name: string): boolean {
  return SUBJECT.test(name) || (/\d{3}/.test(name) && !hasWrapperWord(name) && !isDiagnosis(name));
}

/** The names differ only in what organises them, as `ISIC_Training_Input` and `ISIC_Test_Input` do. */
export function areWrappers(names: readonly string[]): boolean {
  if (names.filter(isWrapper).length > names.length / 2) return true;
  const rests = new Set(names.map((name) => ownWords(name).join(' ')).filter(Boolean));
  return (
    names.every(hasWrapperWord) &&
    rests.size <= 1 &&
    !names.some(isSubject) &&
    (names.length > 1 || !isDiagnosis(names[0]))
  );
}
