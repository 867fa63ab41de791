// Light or dark: as the link or the user has chosen, or else as the system is.

import { Records } from "../../../web/state/records.js";

/** @param {() => void} onChange */
export function followTheme(onChange) {
  const [records, system] = [new Records(), matchMedia("(prefers-color-scheme: dark)")];
  const toggle = /** @type {HTMLElement} */ (document.getElementById("theme"));
  // As Streamlit spells it, so that an embedded link looks the same on either host.
  const linked = /embed_options=(light|dark)_theme/.exec(location.search)?.[1];
  const systems = () => (system.matches ? "dark" : "light");
  const theme = () => linked ?? records.get("theme") ?? systems();
  function apply() {
    document.documentElement.dataset.theme = theme();
    toggle.setAttribute("aria-pressed", String(theme() === "dark"));
    onChange();
  }
  toggle.onclick = (event) => {
    const other = theme() === "dark" ? "light" : "dark";
    records.set("theme", other === systems() ? undefined : other);
    if (event.detail) toggle.blur();
    apply();
  };
  system.addEventListener("change", apply);
  apply();
}
