// Arrays as they arrive from marginlab/picture/wire.py.

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number> & Iterable<number>>} */
const TYPES = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u1: Uint8Array };
/** @type {WeakMap<Packed, ArrayLike<number> & Iterable<number>>} */
const unpacked = new WeakMap();

/**
 * The numbers in a packed or a plain array. Most frames are never drawn, so this waits for use.
 * @param {Packed | ArrayLike<number> & Iterable<number>} array
 * @returns {ArrayLike<number> & Iterable<number>}
 */
export function numbers(array) {
  if (!("bdata" in array)) return array;
  let values = unpacked.get(array);
  if (!values) {
    const text = atob(array.bdata);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    values = new TYPES[array.dtype](bytes.buffer);
    unpacked.set(array, values);
  }
  return values;
}

/** @param {Packed} flat @returns {Row[]} */
export function rowsOf(flat) {
  const v = numbers(flat);
  return Array.from({ length: v.length / 3 }, (_, i) => [v[3 * i], v[3 * i + 1], v[3 * i + 2]]);
}
