export const experimentsContract = {};
