// Lines a collection's folders up in levels, and settles what each level stands for.
import { z } from 'zod';
import type { Recipe } from '../data/recipe';
import { classKey } from '../data/spelling';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { counted, listed } from '../wording';
import { splitPath } from './file-names';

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

const isDiagnosis = (name: string) => wordsOf(name).some((word) => DIAGNOSIS_WORD.test(word));

const isDate = (name: string) => DATE.test(name);

/** It names a patient or a slide: `patient 7`, `P12`, or a code with a long number. */
function isSubject(name: string): boolean {
  return SUBJECT.test(name) || (/\d{3}/.test(name) && !hasWrapperWord(name) && !isDiagnosis(name));
}

/** The names differ only in what organises them, as `ISIC_Training_Input` and `ISIC_Test_Input` do. */
function areWrappers(names: readonly string[]): boolean {
  if (names.filter(isWrapper).length > names.length / 2) return true;
  const rests = new Set(names.map((name) => ownWords(name).join(' ')).filter(Boolean));
  return (
    names.every(hasWrapperWord) &&
    rests.size <= 1 &&
    !names.some(isSubject) &&
    (names.length > 1 || !isDiagnosis(names[0]))
  );
}

/** A group is a patient or a slide, whose images stay in one fold. */
export const folderRole = z.enum(['class', 'group', 'metadata', 'ignore']);
export type FolderRole = z.infer<typeof folderRole>;

export interface FolderLevel {
  readonly role: FolderRole;
  /** For each image, its folder at this level, or '' if it has none. */
  readonly cells: readonly string[];
  /** Each once, in order of appearance. */
  readonly names: readonly string[];
}

type Level = Omit<FolderLevel, 'role'>;

/** No more folders than this are kinds of something, such as sides or sites, and not people. */
const MOST_KINDS = 4;
/** More numbered folders than this are not grades or scores. */
const MOST_GRADES = 10;

/** Which paths have no folder at the next level, as `nevus` has none where `train/nevus` has `train`. */
function skipping(rests: readonly string[][]): (rest: string[]) => boolean {
  const wrapped = rests.filter((rest) => rest.length > 1 && isWrapper(rest[0]));
  if (wrapped.length > 0) {
    const depth = wrapped.reduce((most, { length }) => Math.max(most, length), 0);
    const inside = new Set(wrapped.map((rest) => rest[1]));
    const alsoOutside = rests.some(([name]) => inside.has(name) && !isWrapper(name));
    return (rest) => !isWrapper(rest[0]) && (alsoOutside || rest.length < depth);
  }
  const subjectsFollow = rests.some((rest) => rest.length > 1 && !isSubject(rest[0]) && rest.some(isSubject));
  return (rest) => subjectsFollow && rest.filter(isSubject).length === 1 && isSubject(rest[0]);
}

function alignedLevels(paths: readonly string[]): Level[] {
  const folders = paths.map((path) => splitPath(path).folders.join('/'));
  const distinct = [...new Set(folders)];
  const rests = distinct.map((folder) => (folder ? folder.split('/') : []));
  const levels: Level[] = [];
  while (rests.some(({ length }) => length > 0)) {
    const skips = skipping(rests.filter(({ length }) => length > 0));
    const heads = rests.map((rest) => (rest.length === 0 || skips(rest) ? '' : (rest.shift() ?? '')));
    const headOf = new Map(distinct.map((folder, i) => [folder, heads[i]]));
    levels.push({
      cells: folders.map((folder) => headOf.get(folder) ?? ''),
      names: [...new Set(heads)].filter(Boolean),
    });
  }
  return levels;
}

function mostly({ names }: Level, test: (name: string) => boolean): boolean {
  const telling = names.filter((name) => !NO_CLASS_YET.includes(name.toLowerCase()));
  return telling.some(test) && telling.filter(test).length >= telling.length / 2;
}

function organises({ names }: Level): boolean {
  return areWrappers(names) || (names.length <= MOST_KINDS && names.every(isDate));
}

function namesSubjects(level: Level): boolean {
  const { names } = level;
  if (new Set(names.map((name) => classKey(name))).size > LIMITS.classes) return true;
  const patterns = new Set(names.map((name) => name.replace(/\d+/g, '')));
  const numbered = names.length > MOST_GRADES && patterns.size <= 2 && !mostly(level, isDiagnosis);
  return numbered || mostly(level, isSubject);
}

function guessClasses(candidates: readonly Level[], innermost?: Level): Level | undefined {
  const varied = candidates.filter(({ cells }) => cells.some((cell) => cell !== cells[0]));
  const isOutcome = ({ names }: Level) => names.length === 2 && names.every((name) => /^[01]$/.test(name));
  return (
    varied.find((level) => mostly(level, isDiagnosis)) ??
    varied.find((level) => isOutcome(level) && varied[0].names.length > MOST_KINDS) ??
    varied.at(0) ??
    candidates.findLast((level) => mostly(level, isDiagnosis)) ??
    candidates.find((level) => level === innermost)
  );
}

/** Folders beside the classes are taken for patients when in doubt: that can only make a score more modest. */
function mayBeSubjects(level: Level, classes: Level, isInside: boolean): boolean {
  const { names, cells } = level;
  if (mostly(level, isDiagnosis)) return false;
  const pairs = new Set(cells.flatMap((cell, image) => (cell ? `${classes.cells[image]}/${cell}` : [])));
  const classesWithFolders = new Set(classes.cells.filter((_, image) => cells[image]));
  if (pairs.size === classesWithFolders.size) return false;
  if (names.length > MOST_KINDS) return true;
  return isInside && (pairs.size === names.length || names.every((name) => /^\d+$/.test(name)));
}

/** Metadata is never guessed: in a CSV file it would pass for a feature, and a subtype gives the class away. */
function guessRoles(levels: readonly Level[]): FolderRole[] {
  const telling = levels.filter((level) => !organises(level));
  const subjects = telling.filter(namesSubjects);
  const others = telling.filter((level) => !subjects.includes(level));
  const classes = guessClasses(others, telling.at(-1));
  const isPossible = (level: Level) =>
    classes !== undefined &&
    level !== classes &&
    mayBeSubjects(level, classes, levels.indexOf(level) > levels.indexOf(classes));
  // A coded folder around everything, such as "ISIC2019", is the collection's name.
  const sure = subjects.find(({ names }) => names.length > 1);
  const around = others.filter((level) => !sure || levels.indexOf(level) < levels.indexOf(sure));
  // Slides inside folders that bear people's names: the person is the group.
  const groups =
    around.find((level) => isPossible(level) && (!sure || level.names.length > MOST_KINDS)) ??
    sure ??
    subjects.find((level) => level === telling.at(-1) || /^\D{1,11}\d{1,3}$/.test(level.names[0]));
  return levels.map((level) => (level === classes ? 'class' : level === groups ? 'group' : 'ignore'));
}

function checkRoles(roles: readonly FolderRole[], levels: readonly Level[]): void {
  if (roles.length !== levels.length) {
    const examples = levels.map(({ names }, i) => ` Level ${i + 1}: ${listed(names, 3)}.`).join('');
    throw new InputError(
      `The images lie in ${counted(levels.length, 'level')} of folders, so give one role for each, not ${roles.length}.${examples}`,
    );
  }
  for (const single of ['class', 'group'])
    if (roles.filter((role) => role === single).length > 1)
      throw new InputError(`Only one level of folders can be the ${single}.`);
}

/** Outermost first. Without `stated` roles they are guessed. Where labels come from elsewhere, no level is the class. */
export function folderLevels(
  paths: readonly string[],
  givesClasses: boolean,
  stated?: readonly FolderRole[],
): FolderLevel[] {
  const levels = alignedLevels(paths);
  if (stated) checkRoles(stated, levels);
  return (stated ?? guessRoles(levels)).map((role, i) => ({
    ...levels[i],
    role: role === 'class' && !givesClasses ? 'ignore' : role,
  }));
}

/**
 * The roles that a dataset's or model's folders had, if these images lie as deep. A small batch gives a guess
 * too little to go on: one image for each of two patients looks like two classes.
 */
export function rememberedLevels(
  paths: readonly string[],
  givesClasses: boolean,
  earlier?: Recipe,
): FolderRole[] | undefined {
  const roles = z.array(folderRole).safeParse(earlier?.folderRoles).data;
  if (!roles || roles.every((role) => role === 'ignore')) return undefined;
  const guessed = folderLevels(paths, givesClasses).map(({ role }) => role);
  // The folder that was chosen may lie one level further out, as "March" around the classes.
  const outer = guessed.length - roles.length;
  if (outer < 0 || (outer > 0 && guessed.slice(0, outer).some((role) => role !== 'ignore'))) return undefined;
  return [...guessed.slice(0, outer), ...roles];
}
