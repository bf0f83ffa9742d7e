import { capitalised } from '../../wording';
import { family, type Entry } from '../descriptions';

const PIGMENTS = ['dark', 'brown'];

function structureEntries(pigment: string): Entry[] {
  const title = capitalised(pigment);
  const share = `The share of the centre's fine ${pigment} pattern that is`;
  const entries: Entry[] = [
    ['dots', `${title} dots and globules`, `${share} round spots of pigment.`],
    ['holes', `${title} network, holes`, `${share} round clearings.`],
    ['lines', `${title} network, lines`, `${share} lines of pigment.`],
    [
      'gaps',
      `${title} pattern, pale lines`,
      `${share} pale lines between pigment, as in a negative network.`,
    ],
    [
      'streaks',
      `${title} streaks`,
      `Higher when the rim's ${pigment} lines point outwards, lower when they follow the border.`,
    ],
    [
      'chaos',
      `${title} pattern, chaos`,
      `How much the mix of ${pigment} dots, holes and lines differs from patch to patch.`,
    ],
    [
      'alignment',
      `${title} pattern, parallel lines`,
      `High when neighbouring ${pigment} lines run the same way.`,
    ],
    [
      'strength',
      `${title} pattern, strength`,
      `How marked the fine ${pigment} pattern is. Low in a structureless lesion.`,
    ],
    [
      'contrast',
      `${title} pattern against skin`,
      `How much more marked the fine ${pigment} pattern is than in the skin around.`,
    ],
    [
      'patchiness',
      `${title} pattern, patchiness`,
      `High when the fine ${pigment} pattern is marked in places and absent in others.`,
    ],
  ];
  return entries.map(([name, ...words]) => [`structure_${pigment}_${name}`, ...words]);
}

export const STRUCTURE_FEATURES = family('Structures', [
  ...PIGMENTS.flatMap(structureEntries),
  ['structure_dark_dotted_area', 'Dotted area', 'The extent of plainly visible dark dots and globules.'],
]);

/** Each zone as a feature's name puts it, and as its meaning does. */
const ZONES = {
  centre: ['in the centre', "in the lesion's centre"],
  border: ['along the border', 'along the border'],
  fringe: ['in the fringe', 'in the finer detail of the border'],
  skin: ['in nearby skin', 'in the skin around'],
};

function reliefEntries(pigment: string): Entry[] {
  return Object.entries(ZONES).flatMap(([zone, [place, where]]): Entry[] => [
    [
      `relief_${pigment}_${zone}_heaping`,
      `${capitalised(pigment)} clumps ${place}`,
      `Positive when ${pigment} pigment ${where} gathers in clumps, negative when it surrounds pale hollows.`,
    ],
    [
      `relief_${pigment}_${zone}_roundness`,
      `Round ${pigment} spots ${place}`,
      `High when ${pigment} pigment ${where} forms round blotches or clearings rather than bands.`,
    ],
  ]);
}

export const RELIEF_FEATURES = family('Pigment relief', [
  ...PIGMENTS.flatMap(reliefEntries),
  [
    'relief_winding',
    'Winding contours',
    'Low for one smooth heap of pigment, high when it rises and falls many times.',
  ],
]);
