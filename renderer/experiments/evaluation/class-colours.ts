/** Classes by name, as a dataset or an experiment lists them. */
export type ClassColours = readonly { readonly name: string; readonly colour: number }[];

export const colourOf = (colours: ClassColours, name: string) =>
  colours.find((known) => known.name === name)?.colour;
