export const formatsOperations = {};
