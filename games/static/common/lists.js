export const lastOf = (list) => list[list.length - 1];
