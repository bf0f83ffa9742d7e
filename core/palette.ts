/** Okabe and Ito's colour-blind-safe set, then four from Paul Tol's. A class stores its index here. */
export const PALETTE = [
  { name: 'Blue', value: '#2b83c4' },
  { name: 'Vermilion', value: '#d55e00' },
  { name: 'Green', value: '#009e73' },
  { name: 'Pink', value: '#cc79a7' },
  { name: 'Orange', value: '#e69f00' },
  { name: 'Sky', value: '#56b4e9' },
  { name: 'Olive', value: '#999933' },
  { name: 'Purple', value: '#aa4499' },
  { name: 'Teal', value: '#44aa99' },
  { name: 'Indigo', value: '#7566c9' },
];

export const paletteColour = (index: number) => PALETTE[index % PALETTE.length].value;

/** Okabe and Ito's yellow and blue, which colour-blind readers tell apart, and which skin and stains are not. */
export const HEAT = { raised: [240, 228, 66], lowered: [0, 114, 178] };
