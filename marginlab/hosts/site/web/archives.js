// Downloads the archives that ../pyodide/archives.py writes.

// The build joins the modules into one, which lies beside the archives.
export const ASSETS = new URL(".", import.meta.url);
// A connection that brings nothing for this long has failed, though the browser would wait on.
const SILENCE_MS = 30_000;

/**
 * An archive's content. Its checksum tells a download that was cut short, or a portal's login page.
 * @param {string} name
 * @param {(bytes: number) => void} [onBytes] hears how many have come so far
 */
export async function download(name, onBytes) {
  const silence = new AbortController();
  let [timer, bytes] = [0, 0];
  const heard = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => silence.abort(), SILENCE_MS);
  };
  const counter = new TransformStream({
    transform(chunk, next) {
      heard();
      onBytes?.((bytes += chunk.length));
      next.enqueue(chunk);
    },
  });
  try {
    heard();
    const { body } = await fetch(new URL(`${name}.bin`, ASSETS), { signal: silence.signal });
    const content = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(content).blob();
  } finally {
    clearTimeout(timer);
  }
}
