export const modelsOperations = {};
