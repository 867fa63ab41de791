// Numbers as they are read and as they are typed.

const POWERS = { "-": "⁻", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };
/** @type {Map<number, Intl.NumberFormat>} */
const formats = new Map();

/**
 * A number of a table or an axis, which is never sent as text. It prints as `num` in
 * marginlab/picture/words.py does, and a test holds the two together.
 * @param {number} value @param {number} [digits]
 */
export function format(value, digits = 4) {
  if (needsPower(value)) {
    const [mantissa, exponent] = value.toExponential(significant(value, digits) - 1).split("e");
    const power = String(Number(exponent)).replace(
      /./g,
      (sign) => POWERS[/** @type {"-"} */ (sign)],
    );
    return `${Number(mantissa)}×10${power}`.replace(/^1×/, "").replace("-", "−");
  }
  // A number with more digits before the point is printed whole, with thousands marks.
  const count = Math.abs(value) >= 10 ** digits - 0.5 ? 0 : digits;
  if (!formats.has(count)) {
    const rule = count
      ? { maximumSignificantDigits: count, useGrouping: false }
      : { maximumFractionDigits: 0 };
    formats.set(count, new Intl.NumberFormat("en", { ...rule, roundingMode: "halfEven" }));
  }
  return (
    formats
      .get(count)
      ?.format(value + 0)
      .replace("-", "−") ?? ""
  );
}

/** As it would be typed into a box. @param {number} value @param {number} digits */
export function asTyped(value, digits) {
  const rounded = Number(value.toPrecision(Math.max(digits, significant(value, digits))));
  return needsPower(value) ? rounded.toExponential() : String(rounded);
}

/** A minus sign, a decimal comma and a fraction are welcome. @param {string} text @returns {number} */
export function parseNumber(text) {
  const parts = text.split("/");
  if (parts.length === 2) return parseNumber(parts[0]) / parseNumber(parts[1]);
  const plain = text.trim().replaceAll("−", "-");
  // "1,000" may be one or a thousand.
  if (!plain || /^-?[1-9]\d{0,2},\d{3}$/.test(plain)) return NaN;
  return Number(plain.replace(",", "."));
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** @param {number} value */
function needsPower(value) {
  return (
    Number.isFinite(value) && value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9)
  );
}

/** All digits before the point, and few beside a power of ten. @param {number} value @param {number} digits */
function significant(value, digits) {
  if (needsPower(value)) return digits === 4 ? 3 : digits;
  return Math.max(digits, Math.abs(value).toFixed(0).length);
}
