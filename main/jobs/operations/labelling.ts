export const labellingOperations = {};
