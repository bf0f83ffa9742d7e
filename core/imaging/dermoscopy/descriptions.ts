import { capitalised } from '../../wording';
import { LAB_CHANNELS } from '../colour-spaces';
import { distributionEntries, family, TEXTURE_FEATURES, type Entry } from '../descriptions';
import { CHANNEL_PAIRS } from './colour';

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

const STRUCTURE_FEATURES = family('Structures', [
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

const RELIEF_FEATURES = family('Pigment relief', [
  ...PIGMENTS.flatMap(reliefEntries),
  [
    'relief_winding',
    'Winding contours',
    'Low for one smooth heap of pigment, high when it rises and falls many times.',
  ],
]);

function crossingEntry([first, second]: string[]): Entry {
  return [
    `colour_${first}_${second}_crossing`,
    `${capitalised(first)} across ${second}`,
    `0 when ${first} and ${second} change along the same edges, more when their edges cross.`,
  ];
}

function channelEntries(channel: string): Entry[] {
  const title = capitalised(channel);
  const [mean, spread] = distributionEntries(`colour_${channel}`, channel, 'the lesion');
  return [
    mean,
    spread,
    [
      `colour_${channel}_contrast`,
      `${title} against skin`,
      `The lesion's ${channel} less that of the skin around it.`,
    ],
    [
      `colour_${channel}_centre`,
      `${title}, centre against rim`,
      `The ${channel} of the lesion's centre less that of its rim.`,
    ],
    [
      `colour_${channel}_disorder`,
      `${title}, irregular spread`,
      `How much ${channel} varies between points equally far from the border.`,
    ],
  ];
}

export const DERMOSCOPY_FEATURES = [
  ...family('Asymmetry', [
    ...['long', 'short'].map((axis): Entry => [
      `asymmetry_shape_${axis}`,
      `Shape asymmetry, ${axis} axis`,
      `How much the halves differ in shape when the lesion is folded along its ${axis} axis.`,
    ]),
    ...[...LAB_CHANNELS, 'structure'].map((quantity): Entry => [
      `asymmetry_${quantity}`,
      `${capitalised(quantity)} asymmetry`,
      `How much the halves differ in ${quantity} when the lesion is folded along each of its axes.`,
    ]),
    [
      'asymmetry_dark_half_offset',
      'Darkest half, off centre',
      'How far the darkest half of the lesion lies from its centre, relative to its radius.',
    ],
    [
      'asymmetry_dark_half_scatter',
      'Darkest half, scatter',
      '0 when the darkest half of the lesion is one oval patch, more when it is scattered.',
    ],
    [
      'asymmetry_pigment_offset',
      'Off-centre pigment',
      "How far the pigment's centre lies from the lesion's, relative to its radius.",
    ],
    [
      'asymmetry_fading',
      'Uneven fading',
      '0 when pigment fades steadily from the centre outwards, more when patches break that order.',
    ],
  ]),
  ...family('Border', [
    [
      'border_size',
      'Size in the picture',
      "The diameter of a disc of the lesion's area, as a share of the picture's longer side.",
    ],
    ['border_elongation', 'Elongation', 'From 0 for a round lesion towards 1 for a narrow one.'],
    [
      'border_raggedness',
      'Ragged border',
      '0 for a disc, more as the border grows long for the area inside.',
    ],
    ['border_notches', 'Notched border', '0 for a lesion without notches or bays, more with them.'],
    [
      'border_irregularity',
      'Border irregularity',
      'How far the border strays from the best-fitting ellipse.',
    ],
    ['border_sharpness', 'Border sharpness', 'How steeply lightness changes at the border.'],
    [
      'border_sharpness_variation',
      'Uneven border sharpness',
      'High when the border is abrupt in places and fades in others.',
    ],
    [
      'border_cut_off',
      'Border out of view',
      'How much of the outline runs along the edge of the picture or lens.',
    ],
  ]),
  ...family('Colour', [
    ...LAB_CHANNELS.flatMap(channelEntries),
    [
      'colour_yellowness_low',
      'Yellowness, low end',
      'The yellowness that the bluest 5% of the lesion falls below.',
    ],
    ...CHANNEL_PAIRS.map((pair) => crossingEntry(pair.map((channel) => LAB_CHANNELS[channel]))),
    [
      'colour_second_pigment',
      'Second pigment',
      '0 when all colours are strengths of one pigment, more when another is mixed in.',
    ],
    [
      'colour_veil',
      'Blue-white veil',
      'The extent of dark central areas that are lighter and bluer than their surroundings.',
    ],
    [
      'colour_variegation',
      'Variegation',
      'How many different colours the lesion has, and how evenly (entropy).',
    ],
    [
      'colour_hue_variegation',
      'Variegation of hue',
      'The variety of colours among points of equal lightness.',
    ],
    ['colour_lightness_redness', 'Redness with lightness', 'Positive when the lighter parts are redder.'],
    [
      'colour_lightness_yellowness',
      'Yellowness with lightness',
      'Positive when the lighter parts are yellower.',
    ],
    [
      'colour_redness_yellowness',
      'Redness with yellowness',
      'High when all colours are strengths of one brown.',
    ],
    ['colour_black', 'Black areas', 'The extent of nearly black areas.'],
    ['colour_blue_grey', 'Blue-grey areas', 'The extent of areas darker than the skin but not browner.'],
    [
      'colour_red',
      'Red and pink areas',
      'The extent of areas that are redder rather than browner than the skin.',
    ],
    ['colour_white', 'Pale areas', 'The extent of inner areas about as light as the skin, or lighter.'],
    ['colour_brownness', 'Brownness', 'High for shallow brown pigment, low for deep grey or blue pigment.'],
    [
      'colour_brownness_low',
      'Brownness, low end',
      'The brownness that the greyest or bluest 5% of the lesion falls below.',
    ],
    ['colour_brownness_sd', 'Brownness, spread', 'High when the lesion mixes brown with grey or blue.'],
    [
      'colour_blood_high',
      'Blood colour, high end',
      'How much the pinkest 5% of the lesion absorbs green, as blood does.',
    ],
    ['colour_blood_sd', 'Blood colour, spread', 'How much the absorption of green varies within the lesion.'],
  ]),
  ...STRUCTURE_FEATURES,
  ...RELIEF_FEATURES,
  ...TEXTURE_FEATURES,
  ...family(
    'Surrounding skin',
    ['fine', 'coarse'].map((scale): Entry => [
      `skin_mottling_${scale}`,
      `Skin mottling, ${scale}`,
      `The strength of ${scale} blotches in the skin around the lesion.`,
    ]),
  ),
];
