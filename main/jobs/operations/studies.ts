export const studiesOperations = {};
