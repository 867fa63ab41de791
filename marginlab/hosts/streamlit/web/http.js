// The transport to ../server/api.py.

import { TryLater } from "../../../web/state/transport.js";

const HEADERS = {
  "Content-Type": "application/json",
  // Without it, jupyter-server-proxy holds back a study's parts until the last.
  Accept: "text/event-stream",
  // Tells ../server/origins.py that this is its own page, where a proxy has rewritten Host.
  "X-Requested-With": "Marginlab",
};

/** @param {number} status @param {string} problem */
function refusal(status, problem) {
  if (status === 503) return new TryLater(true);
  if (status === 413) return new Error("This is too large for the server to take.");
  // What a proxy says while the server behind it is away.
  if (!problem && [502, 504].includes(status)) return new TryLater(false);
  return new Error(problem || `The server refused this, with status ${status}.`);
}

/** @param {string} api the routes' address @returns {Transport} */
export function overHttp(api) {
  return (job, request, receive, { signal, spare, onHeadway } = {}) => {
    let isLong = job === "study";
    /** @param {any} part */
    const take = (part) => {
      if (!part.headway) return receive(part);
      isLong = true;
      onHeadway?.(part.headway);
    };
    /** @param {Record<string, string>} headers */
    const send = (headers) =>
      post(`${api}/${job}${spare ? "?spare" : ""}`, headers, request, take, signal);
    return withTicket(api, send, () => isLong, signal);
  };
}

/**
 * Tells the server when a long job is given up. jupyter-server-proxy doesn't pass on a hang-up.
 * @param {string} api
 * @param {(headers: Record<string, string>) => Promise<void>} send
 * @param {() => boolean} isLong
 * @param {AbortSignal} [signal]
 */
function withTicket(api, send, isLong, signal) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const options = { method: "POST", headers: HEADERS, keepalive: true };
  const abandon = () => isLong() && fetch(`${api}/abandon/${ticket}`, options).catch(() => {});
  signal?.addEventListener("abort", abandon);
  addEventListener("pagehide", abandon);
  return send({ ...HEADERS, "Marginlab-Ticket": ticket }).finally(() => {
    signal?.removeEventListener("abort", abandon);
    removeEventListener("pagehide", abandon);
  });
}

/**
 * Posts a job, and hands over each part of the answer as it arrives.
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {object} request
 * @param {(part: any) => void} receive
 * @param {AbortSignal} [signal]
 */
async function post(url, headers, request, receive, signal) {
  /** @type {(error: unknown) => never} */
  const lost = (error) => {
    throw signal?.aborted ? error : new TryLater(false);
  };
  const options = { method: "POST", headers, body: JSON.stringify(request), signal };
  const response = await fetch(url, options).catch(lost);
  if (!response.ok || !response.body) {
    // A proxy's own refusals are pages of HTML.
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw refusal(response.status, plain ? await response.text().catch(lost) : "");
  }

  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = decoder.decode(value, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const part = JSON.parse(line.slice("data: ".length));
      if ("status" in part) throw refusal(part.status, part.problem);
      receive(part);
    }
  }
}
