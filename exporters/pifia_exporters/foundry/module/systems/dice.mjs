/** Reading the dice of one of Foundry's rolls. */

/**
 * What each die of a term counts as, less those that were dropped or rerolled.
 * @param {foundry.dice.terms.DiceTerm} term
 */
export function keptFaces(term) {
  return term.results.filter(({ active }) => active).map(({ count, result }) => count ?? result);
}

/**
 * The d20 that an attack kept.
 * @param {Roll | null | undefined} roll
 */
export function naturalD20(roll) {
  const d20 = roll?.dice.find(({ faces }) => faces === 20);
  return d20 && keptFaces(d20)[0];
}
