// The two ways to the engine: `warodds serve`, or WebAssembly in a worker.
// Both take the same requests and give the same JSON.

/**
 * With `hear`, the work may be long: that is given each line of news that comes before the answer.
 * @typedef {(route: string, body: Blob | string | null, signal?: AbortSignal, hear?: (line: string) => void) => Promise<string>} Transport
 */

/** Longer than the server itself lets a request take. */
const TIMEOUT_MS = 25_000;
/** Work that is about to end is left to, since a new worker costs more than that. */
const GRACE_MS = 100;
const MOST_IDLE_WORKERS = 2;

/** @param {string} line */
const isNews = (line) => line.startsWith('{"news":');

/** @type {Transport} */
async function askServer(route, body, signal, hear) {
  const timeout = hear ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`/api/${route}`, {
    method: body === null ? "GET" : "POST",
    headers: typeof body === "string" ? { "content-type": "application/json" } : {},
    body,
    signal: AbortSignal.any([timeout, signal].flatMap((it) => it ?? [])),
  });
  if (response.status === 503) throw new Error("the server is busy");
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let last = "";
  for (let part; (part = await reader?.read())?.done === false;) {
    const lines = `${part?.value}`.split("\n");
    lines[0] = last + lines[0];
    last = lines.pop() ?? "";
    for (const line of lines) hear?.(line);
  }
  return last;
}

/**
 * Each request has a worker to itself, so that stopping one stops no other.
 * @param {string} engine The WebAssembly, gzipped, in Base64.
 * @param {string} script
 * @returns {Transport}
 */
function workers(engine, script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const compiled = fetch(`data:application/gzip;base64,${engine}`)
    .then(({ body }) => new Response(body?.pipeThrough(new DecompressionStream("gzip"))))
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  /** @type {Worker[]} */
  const idle = [];
  return async (route, body, signal, hear) => {
    const [module, bytes] = await Promise.all([compiled, new Response(body).arrayBuffer()]);
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(address);
    return new Promise((resolve, reject) => {
      let isWorking = true;
      const stop = (/** @type {unknown} */ reason) => {
        if (isWorking) worker.terminate();
        reject(reason);
      };
      worker.onmessage = ({ data }) => {
        if (isNews(data)) return hear?.(data);
        isWorking = false;
        if (idle.length < MOST_IDLE_WORKERS) idle.push(worker);
        else worker.terminate();
        resolve(data);
      };
      worker.onerror = ({ message }) => stop(new Error(message));
      signal?.addEventListener("abort", () => setTimeout(stop, GRACE_MS, signal.reason));
      worker.postMessage({ module, route, bytes });
    });
  };
}

// `page/build` puts both of these in the page.
const engine = document.getElementById("engine")?.textContent;
const script = document.getElementById("worker")?.textContent;

export const hasServer = !engine;
export const send = engine && script ? workers(engine, script) : askServer;
