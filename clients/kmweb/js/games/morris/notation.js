/** The events in which a step closes something, the greatest first. */
export const FORMATIONS = ["ko", "square", "mill"];

export const isCapture = (move) => move.startsWith("x");

/** The nodes that a step names: where it comes from, if anywhere, and last where it acts. */
export const nodesOf = (move) => move?.replace(/^x/, "").split("-") ?? [];
