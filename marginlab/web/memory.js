// Doing work again only when what it depends on has changed.

/** Returns a function that keeps the result of `work` for as long as its inputs are the same. */
export function remembering() {
  /** @type {{inputs: unknown[], result: any} | undefined} */
  let last;
  /** @template T @param {unknown[]} inputs @param {() => T} work @returns {T} */
  return (inputs, work) => {
    if (!last || inputs.some((input, i) => input !== last?.inputs[i]))
      last = { inputs, result: work() };
    return last.result;
  };
}
