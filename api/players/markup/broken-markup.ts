/** The error's message tells an operator what is wrong with their template. */
export class BrokenMarkup extends Error {}
