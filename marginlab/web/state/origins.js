// From edited points as they are shown, back to the scene's own.

/** @typedef {{from: Row[], positive: Pair, negative: Pair}} MovedRows by Squeeze and Shift */
/** @typedef {{all: Row[], places: number[], labels: Pair}} AmongRows two sides among more classes */

/**
 * The points that Squeeze and Shift carry to `rows`. Those among `before` keep their place, also with another label.
 * @param {Row[]} rows @param {Row[]} before @param {MovedRows} moved
 * @returns {Row[]}
 */
export function unmoved(rows, before, { from, positive, negative }) {
  const known = new Map(before.map((row, i) => [row, from[i]]));
  return rows.map((row, i) => {
    const flipped =
      rows.length === before.length && row[0] === before[i][0] && row[1] === before[i][1];
    if (flipped) return [from[i][0], from[i][1], row[2]];
    const [dx, dy] = row[2] > 0 ? positive : negative;
    return known.get(row) ?? [difference(row[0], dx), difference(row[1], dy), row[2]];
  });
}

/** As on paper, where 8.1 − 5 is 3.1. @param {number} a @param {number} b */
export function difference(a, b) {
  const places = 15 - Math.ceil(Math.log10(Math.max(Math.abs(a), Math.abs(b))));
  return places >= 0 && places <= 100 ? Number((a - b).toFixed(places)) : a - b;
}

/**
 * All points, with `rows` in place of those that were shown as `before`. An edit either erases, or
 * changes and appends. A point keeps its class for as long as it keeps its side.
 * @param {Row[]} rows @param {Row[]} before @param {AmongRows} among @returns {AmongRows}
 */
export function merged(rows, before, { all, places, labels }) {
  if (rows.length < before.length) {
    const left = new Set(rows);
    const gone = new Set(places.filter((_, i) => !left.has(before[i])));
    let count = 0;
    const renumbered = all.map((_, place) => (gone.has(place) ? -1 : count++));
    return {
      all: all.filter((_, place) => !gone.has(place)),
      places: places.map((place) => renumbered[place]).filter((place) => place >= 0),
      labels,
    };
  }
  const edited = { all: [...all], places: [...places], labels };
  rows.forEach(([x, y, side], i) => {
    if (rows[i] === before[i]) return;
    const place = (edited.places[i] ??= edited.all.length);
    edited.all[place] = [x, y, before[i]?.[2] === side ? all[place][2] : labels[Number(side < 0)]];
  });
  return edited;
}
