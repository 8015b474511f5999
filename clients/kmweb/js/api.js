// Calls to the server, which knows all the rules.

const TIMEOUT_MS = 20_000;

const configured =
  new URLSearchParams(location.search).get("api") ||
  document.querySelector("meta[name=kmcore-api]").content ||
  new URL(".", location.href).href;

export const API = configured.replace(/\/+$/, "");

export class ApiError extends Error {
  /** `problem` is the server's answer; without one, the server wasn't reached. */
  constructor(problem = {}) {
    const { code = "unreachable", detail, status = 0, cause, step, values = {} } = problem;
    super(detail);
    Object.assign(this, { code, status, cause, step, values });
    this.retryMs = 1000 * (problem.retry_after ?? 0);
  }

  /** Whether the same call may work later. */
  get isTransient() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export async function call(path, body, signal, token) {
  let response, answer;
  try {
    response = await fetch(`${API}/v1/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    answer = await response.json();
  } catch {
    throw new ApiError();
  }
  // An answer that arrives after the player has moved on must not be acted on.
  signal.throwIfAborted();
  if (!response.ok) throw new ApiError(answer?.code ? answer : {});
  return answer;
}

/** Names a state's game to the server, as it stood after `steps` steps. */
export function specOf({ game, options, start, moves, tags = {} }, steps = moves.length) {
  const spec = { game, options, position: start, moves: moves.slice(0, steps) };
  return Object.keys(tags).length ? { ...spec, tags } : spec;
}

/** It makes a write safe to repeat, and must stay secret. */
export function newIdempotencyKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
