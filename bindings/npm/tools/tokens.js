/**
 * @param {string} text
 * @returns {string[]} Words and signs, with a mark at the end of each directive.
 */
export function tokens(text) {
  return text.replace(/^[ \t]*#.*$/gm, "$& ¶").match(/[\w.]+|\S/g) ?? [];
}
