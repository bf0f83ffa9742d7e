export const experimentsOperations = {};
