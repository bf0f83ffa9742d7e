export const imagesOperations = {};
