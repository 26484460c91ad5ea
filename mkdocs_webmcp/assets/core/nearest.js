// Finds the name that a misspelt one was meant to be.

/** @type {(name: string) => string} */
const bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** @type {(a: string, b: string) => number} How many letters must be added, removed, changed or swapped. */
function distance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = isSwap ? rows[i - 2][j - 2] + 1 : rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** @type {(name: string, names: string[]) => string | undefined} Letter case and punctuation do not count. */
export function nearest(name, names) {
  const wanted = bare(name.slice(0, 64));
  let [best, least] = [/** @type {string | undefined} */ (undefined), Math.floor(wanted.length / 3) + 1];
  for (const one of names) {
    const other = bare(one);
    const steps = Math.abs(other.length - wanted.length) < least ? distance(wanted, other) : least;
    if (steps < least) [best, least] = [one, steps];
  }
  return best;
}
